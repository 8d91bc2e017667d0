frameowl_library(result frameowl::model frameowl::stats)
