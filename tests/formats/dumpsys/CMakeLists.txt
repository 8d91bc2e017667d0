frameowl_test(dumpsys frameowl::dumpsys)
