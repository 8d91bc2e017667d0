frameowl_fuzzer(live_dumps frameowl::import)
