frameowl_test(ios_metrics frameowl::exports frameowl::record frameowl::sim_ios)
