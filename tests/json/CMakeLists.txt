frameowl_test(json frameowl::model)
