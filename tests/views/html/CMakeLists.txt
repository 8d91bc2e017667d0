frameowl_test(html frameowl::html nlohmann_json::nlohmann_json)
