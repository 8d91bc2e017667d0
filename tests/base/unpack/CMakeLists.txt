frameowl_test(unpack frameowl::base third::archive)
