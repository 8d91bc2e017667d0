frameowl_test(time_use frameowl::analysis_test_support frameowl::import frameowl::output)
