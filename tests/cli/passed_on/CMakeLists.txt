frameowl_test(passed_on frameowl::import third::archive third::expat)
add_dependencies(passed_on_test frameowl)
