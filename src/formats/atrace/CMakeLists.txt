frameowl_library(atrace frameowl::assembly)
