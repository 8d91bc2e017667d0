add_executable(causes_bench EXCLUDE_FROM_ALL causes.cpp)
target_link_libraries(causes_bench PRIVATE frameowl::app frameowl::sim_android)
