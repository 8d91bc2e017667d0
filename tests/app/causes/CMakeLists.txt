frameowl_test(live_causes frameowl::android_test_support frameowl::app)
add_dependencies(live_causes_test frameowl)
