frameowl_library(recording frameowl::model third::sqlite third::zstd)
