frameowl_fuzzer(budget frameowl::compare_views frameowl::compare_workflows)
