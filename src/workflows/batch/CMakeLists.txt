frameowl_library(batch frameowl::analysis frameowl::workflows nlohmann_json::nlohmann_json)
