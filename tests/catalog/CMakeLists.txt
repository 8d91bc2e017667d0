frameowl_test(catalog frameowl::catalog)
