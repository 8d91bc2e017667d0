frameowl_library(catalog frameowl::base)
frameowl_embed(catalog frameowl::catalog::files data/*.txt)
