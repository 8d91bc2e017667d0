frameowl_fuzzer(adb_answers frameowl::devices frameowl::import)
frameowl_fuzzer(phone_shell frameowl::sim_android)
