frameowl_library(config_views frameowl::capture_config nlohmann_json::nlohmann_json)
