frameowl_fuzzer(library_item frameowl::app)
