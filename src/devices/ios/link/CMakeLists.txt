pkg_check_modules(lwip REQUIRED IMPORTED_TARGET lwip)
frameowl_library(ios_link frameowl::ios_codec PkgConfig::lwip)
