pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
frameowl_library(sim_ios frameowl::sim_app frameowl::ios PkgConfig::deflate)
file(GLOB instruments CONFIGURE_DEPENDS instruments/*.cpp)
target_sources(frameowl_sim_ios PRIVATE ${instruments})
