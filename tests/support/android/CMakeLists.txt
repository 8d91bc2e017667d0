frameowl_library(android_test_support frameowl::sim_android frameowl::test_support)
