frameowl_library(charts frameowl::json frameowl::metrics frameowl::result frameowl::wire)
