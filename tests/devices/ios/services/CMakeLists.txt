frameowl_test(ios frameowl::sim_ios)
