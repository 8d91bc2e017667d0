frameowl_test(analyze frameowl::analysis_test_support nlohmann_json::nlohmann_json)
add_dependencies(analyze_test frameowl)
