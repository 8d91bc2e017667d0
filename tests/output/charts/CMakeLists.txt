frameowl_test(charts frameowl::output nlohmann_json::nlohmann_json)
