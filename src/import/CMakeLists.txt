pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_package(EXPAT REQUIRED)
frameowl_library(import frameowl::recording EXPAT::EXPAT nlohmann_json::nlohmann_json PkgConfig::deflate PkgConfig::zstd)
