find_package(ZLIB REQUIRED)
frameowl_test(systrace frameowl::systrace ZLIB::ZLIB)
