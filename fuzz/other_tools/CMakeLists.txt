frameowl_fuzzer(other_tools frameowl::analysis frameowl::import)
