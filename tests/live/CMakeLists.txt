frameowl_test(metrics frameowl::live)
