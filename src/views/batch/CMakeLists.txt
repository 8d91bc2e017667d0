frameowl_library(batch_views frameowl::json frameowl::terminal)
