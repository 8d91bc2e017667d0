frameowl_library(record_views frameowl::analysis_views frameowl::metrics frameowl::trace_views)
if(FRAMEOWL_SANITIZE)
  target_compile_options(frameowl_record_views PRIVATE -fno-sanitize=pointer-overflow)
endif()
