frameowl_library(base third::fmt third::headers third::re2 third::zlib third::zstd Threads::Threads)
