pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
frameowl_library(perfetto frameowl::atrace PkgConfig::deflate PkgConfig::zstd)
