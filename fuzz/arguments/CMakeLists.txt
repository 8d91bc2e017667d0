frameowl_fuzzer(arguments frameowl::compare_workflows frameowl::wire)
