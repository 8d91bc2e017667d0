pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
frameowl_library(perfetto_writer frameowl::base PkgConfig::deflate PkgConfig::zstd)
# Each file numbers the fields of its own messages, under the same names.
set_target_properties(frameowl_perfetto_writer PROPERTIES UNITY_BUILD OFF)
