frameowl_library(analysis frameowl::model)
