frameowl_library(macrobenchmark frameowl::model nlohmann_json::nlohmann_json)
