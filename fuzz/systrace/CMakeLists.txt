frameowl_fuzzer(systrace frameowl::systrace)
