find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(frameowl ${sources})
target_compile_definitions(frameowl PRIVATE FRAMEOWL_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  frameowl
  PRIVATE CLI11::CLI11
          frameowl::analysis
          frameowl::analysis_views
          frameowl::batch
          frameowl::batch_views
          frameowl::compare_views
          frameowl::compare_workflows
          frameowl::config_views
          frameowl::config_workflows
          frameowl::demo
          frameowl::exports
          frameowl::html
          frameowl::lab_views
          frameowl::metric_views
          frameowl::phone_views
          frameowl::phones
          frameowl::record
          frameowl::record_views
          frameowl::server
          frameowl::trace_views
          frameowl::tracing
          frameowl::workflows
)
frameowl_precompile(frameowl standard)
install(TARGETS frameowl)
# Each command calls its own parts by the same names.
set_target_properties(frameowl PROPERTIES UNITY_BUILD OFF)
