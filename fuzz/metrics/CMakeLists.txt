frameowl_fuzzer(ios_engine frameowl::metrics frameowl::recording)
