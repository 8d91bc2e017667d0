frameowl_library(phones frameowl::android_live frameowl::ios_live frameowl::metrics)
