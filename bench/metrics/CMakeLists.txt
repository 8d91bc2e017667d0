add_executable(metrics_bench EXCLUDE_FROM_ALL engine.cpp)
target_link_libraries(metrics_bench PRIVATE frameowl::app frameowl::recording frameowl::sim_ios)
