frameowl_library(android_live frameowl::adb frameowl::dumpsys)
