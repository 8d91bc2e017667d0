frameowl_test(record frameowl::exports frameowl::perfetto frameowl::record frameowl::record_views frameowl::sim_ios)
add_dependencies(record_test frameowl)
