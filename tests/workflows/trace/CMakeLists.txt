frameowl_test(tracing frameowl::android_test_support frameowl::tracing)
add_dependencies(tracing_test frameowl)
