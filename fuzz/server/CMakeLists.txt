frameowl_fuzzer(request frameowl::server)
