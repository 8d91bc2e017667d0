frameowl_library(live frameowl::import)
include(script/duktape.cmake)
