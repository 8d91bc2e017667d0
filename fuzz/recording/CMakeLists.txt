frameowl_fuzzer(raw_events frameowl::recording)
