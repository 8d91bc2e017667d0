frameowl_test(findings frameowl::findings frameowl::workflows)
