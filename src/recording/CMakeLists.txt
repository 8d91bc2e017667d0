find_package(SQLite3 REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
frameowl_library(recording frameowl::model SQLite::SQLite3 PkgConfig::zstd)
