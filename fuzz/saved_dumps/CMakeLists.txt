frameowl_fuzzer(saved_dump frameowl::analysis frameowl::import)
frameowl_fuzzer(macrobenchmark frameowl::analysis frameowl::import)
