frameowl_fuzzer(query frameowl::app)
