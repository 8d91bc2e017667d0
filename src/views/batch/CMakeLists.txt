frameowl_library(batch_views frameowl::analysis_views)
