# Warnings, sanitizers, and the tools that make a build faster where they are installed.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Clang 19 reports a deprecated call inside libstdc++ 12's own stable_sort. GCC still checks our code.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# Apple's Clang follows Xcode, and a new warning of its must not stop the tests.
add_compile_options($<$<CXX_COMPILER_ID:AppleClang>:-Wno-error>)
# A fused multiply-add rounds differently, and results are the same on every host. Plain x86-64 has none.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compile_options(-ffp-contract=off)
endif()

if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  # The stack is as large as on the other hosts, for which the parsers' limits on depth are set.
  add_link_options(-static LINKER:--stack,8388608)
elseif(FRAMEOWL_STATIC)
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)
endif()

if(FRAMEOWL_SANITIZE)
  set(sanitizer_flags -fsanitize=${FRAMEOWL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options(${sanitizer_flags})
  add_link_options(-fsanitize=${FRAMEOWL_SANITIZE})
endif()
if(FRAMEOWL_TESTS)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE}
  )
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

find_program(MOLD mold)
if(MOLD AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_link_options(-fuse-ld=mold)
endif()
