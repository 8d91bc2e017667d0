frameowl_test(library frameowl::library)
