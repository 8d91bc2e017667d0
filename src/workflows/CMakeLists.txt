frameowl_library(workflows frameowl::perfetto)
