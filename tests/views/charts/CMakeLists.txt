frameowl_test(charts frameowl::charts nlohmann_json::nlohmann_json)
