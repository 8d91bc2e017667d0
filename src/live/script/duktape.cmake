# The packaged library cannot stop a loop, so the package's source is compiled with a limit, checked every 1024
# steps.
file(READ ${DUKTAPE_SOURCE}/duktape.c source)
string(REPLACE "DUK_HTHREAD_INTCTR_DEFAULT (256L * 1024L)" "DUK_HTHREAD_INTCTR_DEFAULT 1024L" source "${source}")
file(READ ${DUKTAPE_SOURCE}/duk_config.h config)
file(READ script/limits.h.in limits)
string(REPLACE "/* __OVERRIDE_DEFINES__ */" "${limits}" config "${config}")
if(NOT source MATCHES "INTCTR_DEFAULT 1024L" OR NOT config MATCHES "frameowl_script_must_stop")
  message(FATAL_ERROR "The Duktape in ${DUKTAPE_SOURCE} takes no limit on steps. Add -DFRAMEOWL_FROM_SOURCE=duktape.")
endif()
file(CONFIGURE OUTPUT duktape/duktape.c CONTENT "@source@" @ONLY)
file(CONFIGURE OUTPUT duktape/duk_config.h CONTENT "@config@" @ONLY)
configure_file(${DUKTAPE_SOURCE}/duktape.h duktape/duktape.h COPYONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS script/limits.h.in)

set(compiled ${CMAKE_CURRENT_BINARY_DIR}/duktape/duktape.c)
target_sources(frameowl_live PRIVATE ${compiled})
target_include_directories(frameowl_live SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/duktape)
set_source_files_properties(${compiled} PROPERTIES COMPILE_OPTIONS "-w;-g0;-fno-sanitize=all;$<$<NOT:$<CONFIG:Debug>>:-O1>")
