frameowl_library(runs_test_support frameowl::recording frameowl::sim_traces frameowl::test_support)
