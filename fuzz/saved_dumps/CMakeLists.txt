frameowl_fuzzer(saved_dump frameowl::analysis frameowl::dumpsys)
frameowl_fuzzer(macrobenchmark frameowl::analysis frameowl::macrobenchmark)
