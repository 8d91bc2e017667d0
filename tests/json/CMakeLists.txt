frameowl_test(json frameowl::model nlohmann_json::nlohmann_json)
