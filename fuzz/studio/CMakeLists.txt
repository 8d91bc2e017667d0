frameowl_fuzzer(studio frameowl::import frameowl::analysis)
