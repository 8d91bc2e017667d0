frameowl_fuzzer(ios_engine frameowl::live frameowl::recording)
frameowl_fuzzer(android_engine frameowl::live)
