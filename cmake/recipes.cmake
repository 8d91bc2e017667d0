# How each library is compiled from `source`. Their own builds would each run hundreds of checks, and some need
# autotools, for what is only a list of files.

# compile(NAME FILES GLOB... [PUBLIC FOLDER...] [PRIVATE FOLDER...] [DEFINE MACRO...] [LINK TARGET...])
function(compile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;PUBLIC;PRIVATE;DEFINE;LINK")
  foreach(list FILES PUBLIC PRIVATE)
    list(TRANSFORM arg_${list} PREPEND ${source}/)
  endforeach()
  file(GLOB files ${arg_FILES})
  add_library(compiled_${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(compiled_${name} SYSTEM PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_compile_definitions(compiled_${name} PRIVATE ${arg_DEFINE})
  target_compile_options(compiled_${name} PRIVATE -w)
  target_link_libraries(compiled_${name} PUBLIC ${arg_LINK})
  target_link_libraries(third_${name} INTERFACE compiled_${name})
endfunction()

function(compile_deflate)
  compile(deflate FILES lib/*.c lib/arm/*.c lib/x86/*.c PUBLIC .)
endfunction()

function(compile_fmt)
  compile(fmt FILES src/format.cc PUBLIC include)
endfunction()

function(compile_gtest)
  compile(gtest FILES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc
          PUBLIC googletest/include googlemock/include PRIVATE googletest googlemock LINK Threads::Threads)
endfunction()

function(compile_lwip)
  compile(lwip FILES src/core/*.c src/core/ipv4/*.c src/core/ipv6/*.c PUBLIC src/include)
  target_sources(compiled_lwip PRIVATE ${PROJECT_SOURCE_DIR}/cmake/lwip/clock.cpp)
  target_include_directories(compiled_lwip SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/cmake/lwip)
endfunction()

function(compile_lz4)
  compile(lz4 FILES lib/lz4.c PUBLIC lib)
endfunction()

# Its list of files is not fixed, so this one takes its own build, which needs Perl and Make.
function(compile_openssl)
  include(ExternalProject)
  set(prefix ${PROJECT_BINARY_DIR}/third_party/openssl)
  set(libraries ${prefix}/lib/libssl.a ${prefix}/lib/libcrypto.a)
  set(host)
  set(system_libraries Threads::Threads ${CMAKE_DL_LIBS})
  if(WIN32)
    set(host mingw64 RC=${CMAKE_RC_COMPILER})
    set(system_libraries ws2_32 crypt32)
  elseif(CMAKE_CROSSCOMPILING)
    set(host linux-${CMAKE_SYSTEM_PROCESSOR})
  endif()
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  ExternalProject_Add(
    compiled_openssl SOURCE_DIR ${source} PREFIX ${prefix} EXCLUDE_FROM_ALL ON
    CONFIGURE_COMMAND perl ${source}/Configure ${host} CC=${CMAKE_C_COMPILER} AR=${CMAKE_AR} RANLIB=${CMAKE_RANLIB}
                      --prefix=${prefix} --libdir=lib no-shared no-module no-engine no-tests
                      $<$<CONFIG:Debug>:-O0>
    BUILD_COMMAND make -s -j${cores} build_libs
    INSTALL_COMMAND make -s install_dev
    BUILD_BYPRODUCTS ${libraries}
  )
  file(MAKE_DIRECTORY ${prefix}/include)
  target_include_directories(third_openssl SYSTEM INTERFACE ${prefix}/include)
  target_link_libraries(third_openssl INTERFACE ${libraries} ${system_libraries})
  add_dependencies(third_openssl compiled_openssl)
endfunction()

function(compile_plist)
  compile(plist FILES src/*.c libcnary/node*.c PUBLIC include PRIVATE src libcnary/include LINK Threads::Threads
          DEFINE __LITTLE_ENDIAN__=1 $<$<NOT:$<BOOL:${WIN32}>>:_GNU_SOURCE$<SEMICOLON>HAVE_MEMMEM>)
  # It includes what its configure script would have written.
  file(CONFIGURE OUTPUT third_party/plist/config.h CONTENT "")
  target_include_directories(compiled_plist PRIVATE ${PROJECT_BINARY_DIR}/third_party/plist)
endfunction()

function(compile_pugixml)
  compile(pugixml FILES src/pugixml.cpp PUBLIC src)
endfunction()

function(compile_rapidcheck)
  compile(rapidcheck FILES src/*.cpp src/detail/*.cpp src/gen/*.cpp src/gen/detail/*.cpp
          PUBLIC include extras/gtest/include)
endfunction()

function(compile_re2)
  compile(re2 FILES re2/*.cc util/rune.cc util/strutil.cc PUBLIC . LINK Threads::Threads)
endfunction()

function(compile_sqlite)
  compile(sqlite FILES sqlite3.c PUBLIC . LINK Threads::Threads
          DEFINE SQLITE_ENABLE_MATH_FUNCTIONS SQLITE_ENABLE_COLUMN_METADATA SQLITE_OMIT_LOAD_EXTENSION HAVE_USLEEP)
endfunction()

function(compile_xlsxwriter)
  compile(xlsxwriter FILES src/*.c third_party/minizip/ioapi.c third_party/minizip/zip.c third_party/tmpfileplus/*.c
          PUBLIC include DEFINE NOCRYPT NOUNCRYPT USE_NO_MD5 LINK third::zlib)
endfunction()

function(compile_zlib)
  compile(zlib FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c PUBLIC .)
endfunction()

function(compile_zstd)
  compile(zstd FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c PUBLIC lib DEFINE ZSTD_DISABLE_ASM)
endfunction()
