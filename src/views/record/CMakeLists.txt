frameowl_library(record_views frameowl::analysis_views frameowl::metrics)
if(FRAMEOWL_SANITIZE)
  target_compile_options(frameowl_record_views PRIVATE -fno-sanitize=pointer-overflow)
endif()
