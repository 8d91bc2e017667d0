add_executable(record_bench EXCLUDE_FROM_ALL record.cpp)
target_link_libraries(record_bench PRIVATE frameowl::app frameowl::sim_ios)
