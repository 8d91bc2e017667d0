frameowl_test(android_live frameowl::android_live frameowl::metrics frameowl::android_test_support)
