frameowl_library(analysis frameowl::causes frameowl::findings)
