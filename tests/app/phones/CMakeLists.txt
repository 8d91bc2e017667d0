frameowl_test(phones frameowl::app frameowl::sim_ios)
add_dependencies(phones_test frameowl)
