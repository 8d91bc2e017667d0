pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
frameowl_library(lab frameowl::exports frameowl::fixture frameowl::record frameowl::xctrace PkgConfig::toml)
