frameowl_test(tracing frameowl::android_test_support frameowl::app)
add_dependencies(tracing_test frameowl)
