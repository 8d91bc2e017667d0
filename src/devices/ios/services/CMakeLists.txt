frameowl_library(ios frameowl::ios_link)
