frameowl_test(os frameowl::os)
