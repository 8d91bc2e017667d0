frameowl_fuzzer(ios_engine frameowl::metrics frameowl::recording)
frameowl_fuzzer(android_engine frameowl::metrics)
