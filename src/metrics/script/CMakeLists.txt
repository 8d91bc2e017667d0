frameowl_library(script frameowl::base)

# The packaged library cannot stop a loop, so the package's source is compiled with a limit, checked every 1024
# steps.
find_path(DUKTAPE_SOURCE duktape.c PATH_SUFFIXES share/duktape src/duktape PATHS /usr)
if(NOT DUKTAPE_SOURCE)
  message(WARNING "GPU counters will be missing. For them, set DUKTAPE_SOURCE to the src folder of Duktape 2.7.")
  set_target_properties(frameowl_script PROPERTIES SOURCES without_duktape/script.cpp)
  return()
endif()
file(READ ${DUKTAPE_SOURCE}/duktape.c source)
string(REPLACE "DUK_HTHREAD_INTCTR_DEFAULT (256L * 1024L)" "DUK_HTHREAD_INTCTR_DEFAULT 1024L" source "${source}")
file(READ ${DUKTAPE_SOURCE}/duk_config.h config)
file(READ limits.h.in limits)
string(REPLACE "/* __OVERRIDE_DEFINES__ */" "${limits}" config "${config}")
file(CONFIGURE OUTPUT duktape/duktape.c CONTENT "@source@" @ONLY)
file(CONFIGURE OUTPUT duktape/duk_config.h CONTENT "@config@" @ONLY)
configure_file(${DUKTAPE_SOURCE}/duktape.h duktape/duktape.h COPYONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS limits.h.in)

set(compiled ${CMAKE_CURRENT_BINARY_DIR}/duktape/duktape.c)
target_sources(frameowl_script PRIVATE ${compiled})
target_include_directories(frameowl_script SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/duktape)
set_source_files_properties(${compiled} PROPERTIES COMPILE_OPTIONS "-w;-g0;-fno-sanitize=all;$<$<NOT:$<CONFIG:Debug>>:-O1>")
