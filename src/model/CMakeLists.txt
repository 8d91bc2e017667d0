frameowl_library(model frameowl::json nlohmann_json::nlohmann_json)
