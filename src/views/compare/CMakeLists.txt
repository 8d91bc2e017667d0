frameowl_library(compare_views frameowl::analysis_views frameowl::html frameowl::json)
target_compile_definitions(frameowl_compare_views PRIVATE FRAMEOWL_VERSION="${PROJECT_VERSION}")
