frameowl_library(findings frameowl::result)
