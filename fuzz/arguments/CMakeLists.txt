frameowl_fuzzer(arguments frameowl::app frameowl::devices)
