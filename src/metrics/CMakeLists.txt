frameowl_library(metrics frameowl::dumpsys frameowl::model frameowl::script frameowl::stats)

file(GLOB parts CONFIGURE_DEPENDS projector/*.cpp ios/*.cpp android/*.cpp)
target_sources(frameowl_metrics PRIVATE ${parts})

# The registry becomes string literals: nothing to relocate or construct at start-up.
foreach(platform ios android)
  file(READ data/${platform}.txt ${platform})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/${platform}.txt)
endforeach()
configure_file(registry_text.cpp.in registry_text.cpp @ONLY)
target_sources(frameowl_metrics PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry_text.cpp)
