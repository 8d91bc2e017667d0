frameowl_library(sim_lab frameowl::sim_ios frameowl::fixture)
