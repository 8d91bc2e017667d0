frameowl_library(analysis_views frameowl::result nlohmann_json::nlohmann_json)
