frameowl_test(files frameowl::analysis frameowl::output frameowl::import frameowl::sim_ios frameowl::sim_perfetto_writer)
