frameowl_test(language frameowl::android_test_support frameowl::runs_test_support frameowl::sim_ios)
add_dependencies(language_test frameowl)
