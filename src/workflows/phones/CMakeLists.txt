frameowl_library(phones frameowl::adb frameowl::ios_live frameowl::metrics)
