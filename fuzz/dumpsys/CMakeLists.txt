frameowl_fuzzer(live_dumps frameowl::dumpsys)
