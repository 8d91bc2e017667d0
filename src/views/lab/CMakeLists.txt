frameowl_library(lab_views frameowl::analysis_views frameowl::lab)
