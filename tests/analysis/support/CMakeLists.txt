frameowl_library(analysis_test_support frameowl::analysis frameowl::perfetto frameowl::perfetto_writer)
