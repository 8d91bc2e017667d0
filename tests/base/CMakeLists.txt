frameowl_test(base frameowl::base)
