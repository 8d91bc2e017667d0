find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(frameowl ${sources})
target_link_libraries(frameowl PRIVATE CLI11::CLI11 frameowl::server)
frameowl_precompile(frameowl standard)
install(TARGETS frameowl)
# Each command calls its own parts by the same names.
set_target_properties(frameowl PROPERTIES UNITY_BUILD OFF)
