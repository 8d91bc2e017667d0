frameowl_library(sim_android frameowl::sim_app frameowl::devices frameowl::capture_config frameowl::import frameowl::sim_traces third::re2)
