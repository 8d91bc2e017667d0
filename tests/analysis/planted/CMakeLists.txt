frameowl_test(planted frameowl::analysis frameowl::perfetto frameowl::sim_traces)
