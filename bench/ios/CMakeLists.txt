add_executable(ios_decode_bench EXCLUDE_FROM_ALL decode.cpp)
target_link_libraries(ios_decode_bench PRIVATE frameowl::devices)
