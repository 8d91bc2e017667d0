frameowl_test(metrics frameowl::metrics)
