frameowl_library(analysis frameowl::live)
