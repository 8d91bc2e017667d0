frameowl_library(workflows frameowl::perfetto frameowl::systrace)
