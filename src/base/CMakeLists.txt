pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
find_package(ZLIB REQUIRED)
frameowl_library(base fmt::fmt Threads::Threads Boost::headers PkgConfig::archive PkgConfig::icu ZLIB::ZLIB)
