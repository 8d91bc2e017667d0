frameowl_test(planted frameowl::analysis frameowl::import frameowl::sim_traces)
