frameowl_library(phones frameowl::ios)
