frameowl_library(android_tracing frameowl::adb)
