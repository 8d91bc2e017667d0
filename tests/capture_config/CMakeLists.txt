frameowl_test(capture_config frameowl::capture_config)
