frameowl_fuzzer(xctrace frameowl::import)
