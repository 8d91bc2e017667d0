pkg_check_modules(plist REQUIRED IMPORTED_TARGET libplist-2.0)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4)
frameowl_library(ios_codec frameowl::wire PkgConfig::plist PkgConfig::lz4)
if(plist_VERSION VERSION_GREATER_EQUAL 2.3)
  target_compile_definitions(frameowl_ios_codec PRIVATE FRAMEOWL_PLIST_HAS_INT)
endif()
# Its types have the names of DTX's.
set_source_files_properties(xpc.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
