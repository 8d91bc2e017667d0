frameowl_library(ios_live frameowl::ios)
