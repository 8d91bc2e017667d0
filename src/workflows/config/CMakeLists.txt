frameowl_library(config_workflows frameowl::capture_config frameowl::model)
