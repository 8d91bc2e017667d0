frameowl_fuzzer(adb_answers frameowl::android_tracing frameowl::perfetto)
frameowl_fuzzer(phone_shell frameowl::sim_android)
