frameowl_library(metric_views frameowl::charts frameowl::metrics)
