frameowl_library(model frameowl::base)
