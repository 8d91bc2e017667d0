pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
frameowl_library(base fmt::fmt Threads::Threads Boost::headers PkgConfig::archive)
