frameowl_library(sim_app frameowl::analysis frameowl::import third::toml third::deflate)
