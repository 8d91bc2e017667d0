frameowl_library(model frameowl::json nlohmann_json::nlohmann_json)
# The parser's header is slow to compile, and this file seldom changes.
frameowl_compile_apart(raw_json.cpp)
