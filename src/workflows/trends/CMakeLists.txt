frameowl_library(trends frameowl::compare_workflows frameowl::library)
