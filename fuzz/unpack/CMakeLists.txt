frameowl_fuzzer(unpack frameowl::base)
