find_package(CLI11 REQUIRED)
add_executable(frameowl-sim main.cpp)
target_link_libraries(frameowl-sim PRIVATE CLI11::CLI11 frameowl::sim_android frameowl::sim_ios frameowl::sim_lab)
install(TARGETS frameowl-sim)
