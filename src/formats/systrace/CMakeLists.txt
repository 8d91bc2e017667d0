frameowl_library(systrace frameowl::atrace)
