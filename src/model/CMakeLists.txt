# The parser's header is slow to compile, and its file seldom changes.
frameowl_library(model frameowl::json APART raw_json.cpp)
