frameowl_test(terminal frameowl::output)
