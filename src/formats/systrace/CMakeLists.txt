find_package(ZLIB REQUIRED)
frameowl_library(systrace frameowl::atrace ZLIB::ZLIB)
