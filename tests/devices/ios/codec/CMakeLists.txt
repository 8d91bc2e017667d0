frameowl_test(ios_codec frameowl::devices)
