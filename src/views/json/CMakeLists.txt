frameowl_library(json frameowl::base nlohmann_json::nlohmann_json)
