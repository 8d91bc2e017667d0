# All presets share one bundle. tools/web leaves it alone when none of its inputs has changed.
set(web ${PROJECT_SOURCE_DIR}/web)
set(page ${PROJECT_SOURCE_DIR}/build/web/report_page.cpp)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/*)
add_custom_command(
  OUTPUT ${page}
  COMMAND ${PROJECT_SOURCE_DIR}/tools/web bundle
  DEPENDS ${web_sources} ${web}/bundle.js ${web}/package-lock.json ${web}/tsconfig.json
  COMMENT "Bundling the report's page"
)

frameowl_library(html frameowl::charts frameowl::recording)
target_sources(frameowl_html PRIVATE ${page})
# Included in a unity file, it would go by ccache's relative path, and Ninja would see its change one build late.
set_source_files_properties(${page} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(frameowl_html PRIVATE FRAMEOWL_VERSION="${PROJECT_VERSION}")
