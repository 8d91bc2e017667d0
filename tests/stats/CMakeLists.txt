frameowl_test(stats frameowl::stats)
