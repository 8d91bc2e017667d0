frameowl_test(perfetto frameowl::import frameowl::sim_traces)
