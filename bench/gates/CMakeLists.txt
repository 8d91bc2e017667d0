add_executable(gates_bench EXCLUDE_FROM_ALL faults.cpp)
target_link_libraries(gates_bench PRIVATE frameowl::sim_faults)
