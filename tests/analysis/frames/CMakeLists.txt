frameowl_test(frames frameowl::analysis_test_support)
