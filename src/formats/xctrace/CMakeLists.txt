find_package(EXPAT REQUIRED)
frameowl_library(xctrace frameowl::model EXPAT::EXPAT)
