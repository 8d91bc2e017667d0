frameowl_library(lab_views frameowl::lab frameowl::terminal)
