frameowl_library(analysis_test_support frameowl::analysis frameowl::import frameowl::sim_perfetto_writer)
