pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)
frameowl_library(
  exports
  frameowl::analysis
  frameowl::json
  frameowl::metrics
  frameowl::perfetto_writer
  frameowl::recording
  PkgConfig::xlsxwriter
)
