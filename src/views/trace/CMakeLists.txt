frameowl_library(trace_views frameowl::config_views frameowl::json frameowl::result frameowl::terminal)
