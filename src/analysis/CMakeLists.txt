frameowl_library(analysis frameowl::causes)
