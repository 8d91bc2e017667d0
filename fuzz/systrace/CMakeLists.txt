frameowl_fuzzer(systrace frameowl::import)
