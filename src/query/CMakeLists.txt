frameowl_library(query frameowl::analysis frameowl::capture_config third::sqlite third::re2)
