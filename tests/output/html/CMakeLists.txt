frameowl_test(html frameowl::output nlohmann_json::nlohmann_json)
