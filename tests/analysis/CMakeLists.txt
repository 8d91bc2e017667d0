frameowl_test(analysis frameowl::analysis_test_support)
