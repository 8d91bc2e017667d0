frameowl_library(sim_perfetto_writer frameowl::import APART *.cpp)
