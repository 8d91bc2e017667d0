frameowl_library(sim_traces frameowl::perfetto_writer)
