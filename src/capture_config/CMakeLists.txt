frameowl_library(capture_config frameowl::catalog)
target_link_libraries(frameowl_capture_config PRIVATE third::re2)

# The tables become three string literals: nothing to compile, relocate or construct at start-up.
foreach(table fields enums ftrace_events)
  file(READ data/${table}.txt ${table})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/${table}.txt)
endforeach()
configure_file(tables.cpp.in tables.cpp @ONLY)
target_sources(frameowl_capture_config PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tables.cpp)
