frameowl_library(model frameowl::catalog)
