if(NOT WIN32)
  frameowl_library(os frameowl::base EXCEPT windows)
  return()
endif()

frameowl_library(os frameowl::base ws2_32 mswsock shell32 EXCEPT posix)
# A socket is tied to one completion port for good, and here any thread may wait for it.
target_compile_definitions(frameowl_os PUBLIC BOOST_ASIO_DISABLE_IOCP)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  # See windows/utf8_paths.cpp.
  target_link_options(frameowl_os INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()

# A resource in a static library would be left out, so each program gets the object itself.
add_library(frameowl_manifest OBJECT windows/program.rc)
target_include_directories(frameowl_manifest PRIVATE windows)
target_link_libraries(frameowl_os INTERFACE $<TARGET_OBJECTS:frameowl_manifest>)
add_dependencies(frameowl_os frameowl_manifest)
