frameowl_library(sim_ios frameowl::sim_app frameowl::ios)
file(GLOB instruments CONFIGURE_DEPENDS instruments/*.cpp)
target_sources(frameowl_sim_ios PRIVATE ${instruments})
