frameowl_library(config_views frameowl::capture_config frameowl::json)
