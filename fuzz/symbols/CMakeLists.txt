frameowl_fuzzer(symbols frameowl::import)
