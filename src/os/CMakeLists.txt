frameowl_library(os frameowl::base)
