frameowl_library(
  analysis frameowl::causes frameowl::findings frameowl::recording_analysis frameowl::reported_analysis
)
