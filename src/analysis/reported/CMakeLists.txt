frameowl_library(reported_analysis frameowl::causes)
