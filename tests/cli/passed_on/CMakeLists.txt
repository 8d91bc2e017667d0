frameowl_test(passed_on frameowl::import)
add_dependencies(passed_on_test frameowl)
