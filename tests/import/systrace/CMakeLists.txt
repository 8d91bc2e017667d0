find_package(ZLIB REQUIRED)
frameowl_test(systrace frameowl::import ZLIB::ZLIB)
