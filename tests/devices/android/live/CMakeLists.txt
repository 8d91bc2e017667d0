frameowl_test(android_live frameowl::devices frameowl::live frameowl::android_test_support)
