frameowl_test(files frameowl::analysis frameowl::output frameowl::import)
