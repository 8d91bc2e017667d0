frameowl_test(config_cli frameowl::import nlohmann_json::nlohmann_json)
add_dependencies(config_cli_test frameowl)
