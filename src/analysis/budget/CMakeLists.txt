frameowl_library(budget frameowl::compare)
