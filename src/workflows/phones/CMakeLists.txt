frameowl_library(phones frameowl::adb frameowl::ios)
