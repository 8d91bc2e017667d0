find_package(SQLite3 REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
frameowl_library(query frameowl::analysis frameowl::capture_config SQLite::SQLite3 PkgConfig::re2)
