frameowl_library(analysis_views frameowl::result)
