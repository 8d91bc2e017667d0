pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
frameowl_library(app frameowl::capture_config frameowl::devices frameowl::fixture frameowl::live frameowl::output frameowl::query PkgConfig::toml)
