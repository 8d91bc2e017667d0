frameowl_test(systrace frameowl::import third::zlib)
