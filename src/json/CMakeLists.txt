frameowl_library(json frameowl::catalog)
