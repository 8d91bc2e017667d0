frameowl_library(compare_views frameowl::compare frameowl::html frameowl::json frameowl::terminal)
target_compile_definitions(frameowl_compare_views PRIVATE FRAMEOWL_VERSION="${PROJECT_VERSION}")
