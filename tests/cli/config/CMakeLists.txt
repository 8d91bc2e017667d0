frameowl_test(config_cli frameowl::perfetto_writer nlohmann_json::nlohmann_json)
add_dependencies(config_cli_test frameowl)
