add_executable(ios_decode_bench EXCLUDE_FROM_ALL decode.cpp)
target_link_libraries(ios_decode_bench PRIVATE frameowl::devices)
add_executable(ios_kernel_bench EXCLUDE_FROM_ALL kernel.cpp)
target_link_libraries(ios_kernel_bench PRIVATE frameowl::sim_ios frameowl::analysis)
