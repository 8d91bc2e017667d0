frameowl_fuzzer(xctrace frameowl::analysis frameowl::import)
