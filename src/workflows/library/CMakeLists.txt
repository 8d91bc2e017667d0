frameowl_library(library frameowl::analysis frameowl::recording frameowl::wire frameowl::workflows)
