frameowl_library(causes frameowl::frames)
