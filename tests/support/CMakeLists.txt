frameowl_library(test_support frameowl::catalog third::gtest third::rapidcheck)
target_compile_definitions(
  frameowl_test_support
  PRIVATE FRAMEOWL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FRAMEOWL_BINARY_DIR="${PROJECT_BINARY_DIR}"
)
