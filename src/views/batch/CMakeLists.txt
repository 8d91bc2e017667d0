frameowl_library(batch_views frameowl::analysis_views)
if(FRAMEOWL_SANITIZE)
  target_compile_options(frameowl_batch_views PRIVATE -fno-sanitize=pointer-overflow)
endif()
