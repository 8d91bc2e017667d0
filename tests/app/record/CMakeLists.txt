frameowl_test(record frameowl::output frameowl::import frameowl::app frameowl::sim_ios)
add_dependencies(record_test frameowl)
