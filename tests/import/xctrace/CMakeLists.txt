frameowl_test(xctrace frameowl::import)
