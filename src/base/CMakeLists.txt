pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
find_package(ZLIB REQUIRED)
frameowl_library(base fmt::fmt Threads::Threads Boost::headers PkgConfig::archive ZLIB::ZLIB)
