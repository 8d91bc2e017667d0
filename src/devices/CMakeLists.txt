frameowl_library(devices frameowl::import third::openssl third::plist third::lz4 third::lwip APART ios/codec/xpc.cpp)
