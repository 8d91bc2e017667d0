pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
frameowl_library(sim_app frameowl::base PkgConfig::toml)
