frameowl_library(
  recording_analysis frameowl::causes frameowl::findings frameowl::metrics nlohmann_json::nlohmann_json
)
