frameowl_test(ios_codec frameowl::ios_codec)
