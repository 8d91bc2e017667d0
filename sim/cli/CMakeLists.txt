add_executable(frameowl-sim main.cpp)
target_link_libraries(frameowl-sim PRIVATE frameowl::sim_android frameowl::sim_ios frameowl::sim_lab)
