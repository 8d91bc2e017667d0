frameowl_test(library frameowl::app)
