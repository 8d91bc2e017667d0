frameowl_test(faults frameowl::sim_faults)
