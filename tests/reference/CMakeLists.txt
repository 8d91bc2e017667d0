frameowl_test(reference frameowl::analysis frameowl::analysis_views frameowl::workflows)
