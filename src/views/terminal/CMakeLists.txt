frameowl_library(terminal frameowl::base)
