frameowl_test(xctrace frameowl::xctrace)
