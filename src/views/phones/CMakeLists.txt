frameowl_library(phone_views frameowl::base nlohmann_json::nlohmann_json)
