file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(frameowl ${sources})
target_link_libraries(frameowl PRIVATE frameowl::server)
frameowl_precompile(frameowl standard)
