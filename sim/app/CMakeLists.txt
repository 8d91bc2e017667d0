pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
frameowl_library(sim_app frameowl::analysis frameowl::import PkgConfig::toml PkgConfig::deflate)
