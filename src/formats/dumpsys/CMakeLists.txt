frameowl_library(dumpsys frameowl::model)
