frameowl_library(demo frameowl::phones)
