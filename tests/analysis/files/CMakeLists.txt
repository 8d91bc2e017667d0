frameowl_test(files frameowl::analysis frameowl::analysis_views frameowl::workflows)
