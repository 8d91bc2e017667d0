frameowl_fuzzer(config_text frameowl::capture_config)
