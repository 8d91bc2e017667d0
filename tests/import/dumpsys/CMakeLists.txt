frameowl_test(dumpsys frameowl::import)
