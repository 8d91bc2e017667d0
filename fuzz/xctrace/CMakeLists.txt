frameowl_fuzzer(xctrace frameowl::xctrace)
