frameowl_test(config_cli frameowl::sim_perfetto_writer nlohmann_json::nlohmann_json)
add_dependencies(config_cli_test frameowl)
