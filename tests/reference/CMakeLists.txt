frameowl_test(reference frameowl::analysis frameowl::output frameowl::import)
