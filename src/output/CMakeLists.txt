frameowl_library(output frameowl::gate frameowl::import third::openssl third::xlsxwriter)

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
target_sources(frameowl_output PRIVATE ${page})
