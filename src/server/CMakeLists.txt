frameowl_library(
  server
  frameowl::analysis_views
  frameowl::compare_views
  frameowl::config_views
  frameowl::exports
  frameowl::html
  frameowl::lab_views
  frameowl::library
  frameowl::phone_views
  frameowl::tracing
  frameowl::trends
)
target_compile_definitions(frameowl_server PRIVATE FRAMEOWL_VERSION="${PROJECT_VERSION}")

file(GLOB routes CONFIGURE_DEPENDS routes/*.cpp)
file(READ ${PROJECT_SOURCE_DIR}/docs/openapi.yaml openapi)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/openapi.yaml)
configure_file(openapi.cpp.in openapi.cpp @ONLY)
target_sources(frameowl_server PRIVATE ${routes} ${CMAKE_CURRENT_BINARY_DIR}/openapi.cpp)
