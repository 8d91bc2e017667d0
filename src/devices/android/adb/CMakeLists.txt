frameowl_library(adb frameowl::wire)
