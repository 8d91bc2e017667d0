frameowl_test(charts frameowl::output)
