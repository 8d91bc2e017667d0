find_package(OpenSSL 3 REQUIRED)
frameowl_library(wire frameowl::model nlohmann_json::nlohmann_json OpenSSL::SSL)
