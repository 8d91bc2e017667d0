frameowl_test(query frameowl::analysis_test_support frameowl::app)
add_dependencies(query_test frameowl)
