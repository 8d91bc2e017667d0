frameowl_test(android_live frameowl::app frameowl::android_test_support)
add_dependencies(android_live_test frameowl)
