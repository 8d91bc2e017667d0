frameowl_library(stats frameowl::base)
