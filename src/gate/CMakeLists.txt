frameowl_library(gate frameowl::analysis)
