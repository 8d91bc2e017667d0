frameowl_test(ios_metrics frameowl::output frameowl::app frameowl::sim_ios)
