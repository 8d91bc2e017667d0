frameowl_library(assembly frameowl::model)
