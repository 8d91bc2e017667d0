frameowl_library(server frameowl::app)

file(READ ${PROJECT_SOURCE_DIR}/docs/openapi.yaml openapi)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/openapi.yaml)
configure_file(openapi.cpp.in openapi.cpp @ONLY)
target_sources(frameowl_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/openapi.cpp)
