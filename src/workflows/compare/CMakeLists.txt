pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
frameowl_library(compare_workflows frameowl::budget frameowl::capture_config frameowl::workflows)
target_link_libraries(frameowl_compare_workflows PRIVATE PkgConfig::toml)
