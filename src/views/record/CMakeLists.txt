frameowl_library(record_views frameowl::analysis_views frameowl::metrics frameowl::trace_views)
