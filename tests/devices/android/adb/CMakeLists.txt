frameowl_test(adb frameowl::android_test_support frameowl::app)
