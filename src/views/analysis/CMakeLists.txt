frameowl_library(analysis_views frameowl::json frameowl::metrics frameowl::result frameowl::terminal)
if(FRAMEOWL_SANITIZE)
  # RapidJSON 1.1 adds to a null pointer before its first allocation.
  target_compile_options(frameowl_analysis_views PRIVATE -fno-sanitize=pointer-overflow)
endif()
