frameowl_library(sim_perfetto_writer frameowl::import)
frameowl_compile_apart(*.cpp)
