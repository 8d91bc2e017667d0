frameowl_library(base third::fmt third::headers third::zlib third::zstd Threads::Threads)
