frameowl_test(findings frameowl::analysis frameowl::import)
