frameowl_library(record frameowl::metrics frameowl::phones frameowl::recording)
