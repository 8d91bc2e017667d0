frameowl_library(sim_traces frameowl::import)
