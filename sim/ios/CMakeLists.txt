frameowl_library(sim_ios frameowl::sim_app frameowl::devices APART instruments/sysmon.cpp)
