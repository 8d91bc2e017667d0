frameowl_fuzzer(raw_events frameowl::recording)
frameowl_fuzzer(blocks frameowl::recording)
frameowl_fuzzer(attached_trace frameowl::analysis)
