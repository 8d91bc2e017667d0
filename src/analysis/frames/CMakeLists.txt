frameowl_library(frames frameowl::result)
