frameowl_test(model frameowl::assembly)
