frameowl_test(perfetto frameowl::workflows frameowl::sim_traces)
