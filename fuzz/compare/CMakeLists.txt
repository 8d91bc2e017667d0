frameowl_fuzzer(budget frameowl::output frameowl::app)
