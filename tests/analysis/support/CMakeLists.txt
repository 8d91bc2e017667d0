frameowl_library(analysis_test_support frameowl::analysis frameowl::import)
