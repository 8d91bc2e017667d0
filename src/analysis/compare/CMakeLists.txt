frameowl_library(compare frameowl::analysis frameowl::metrics)
