frameowl_library(lab_views frameowl::json frameowl::lab frameowl::terminal)
