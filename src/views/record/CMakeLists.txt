frameowl_library(record_views frameowl::json frameowl::metrics frameowl::terminal frameowl::trace_views)
