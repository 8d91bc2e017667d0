frameowl_library(catalog frameowl::os)
frameowl_embed(catalog frameowl::catalog::files data/*.txt)
