frameowl_test(model frameowl::model)
