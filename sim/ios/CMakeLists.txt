frameowl_library(sim_ios frameowl::sim_app frameowl::devices)
frameowl_compile_apart(instruments/sysmon.cpp)
