frameowl_library(sim_android frameowl::sim_app frameowl::adb frameowl::capture_config frameowl::perfetto frameowl::sim_traces)
file(GLOB parts CONFIGURE_DEPENDS */*.cpp)
target_sources(frameowl_sim_android PRIVATE ${parts})
