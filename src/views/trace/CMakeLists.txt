frameowl_library(trace_views frameowl::analysis_views frameowl::config_views frameowl::json)
