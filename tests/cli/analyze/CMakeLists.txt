frameowl_test(analyze frameowl::analysis_test_support)
add_dependencies(analyze_test frameowl)
