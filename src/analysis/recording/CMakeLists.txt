frameowl_library(recording_analysis frameowl::causes frameowl::metrics nlohmann_json::nlohmann_json)
