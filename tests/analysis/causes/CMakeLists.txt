frameowl_test(causes frameowl::analysis_test_support)
