frameowl_test(sim_traces frameowl::sim_traces frameowl::import)
