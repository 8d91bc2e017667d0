frameowl_library(sim_faults frameowl::app)
set_target_properties(frameowl_sim_faults PROPERTIES EXCLUDE_FROM_ALL ON)
