# The C libraries for Windows come from conda-forge where micromamba is installed, which saves compiling them. Their
# DLLs go beside the programs.
set(windows_packages "openssl=3.5" libdeflate libsqlite lz4-c zlib zstd)
set(windows_prefix ${PROJECT_SOURCE_DIR}/build/windows-libraries)

# For each: its package, then its import libraries, then after a colon its DLLs.
set(windows_deflate libdeflate deflate : deflate)
set(windows_lz4 lz4-c lz4 : lz4)
set(windows_openssl openssl libssl libcrypto : libssl-3-x64 libcrypto-3-x64)
set(windows_sqlite libsqlite sqlite3 : sqlite3)
set(windows_zlib libzlib zlib : zlib)
set(windows_zstd zstd zstd : zstd)

find_program(MICROMAMBA micromamba)
string(MD5 wanted "${windows_packages}")
set(windows_complete ${windows_prefix}/complete-${wanted})
if(MICROMAMBA AND NOT EXISTS ${windows_complete})
  file(REMOVE_RECURSE ${windows_prefix})
  execute_process(
    COMMAND ${MICROMAMBA} create --quiet --yes --prefix ${windows_prefix} --platform win-64 --override-channels
            --channel conda-forge ${windows_packages}
    COMMAND_ERROR_IS_FATAL ANY
  )
  # The notices stay in micromamba's cache, which may be emptied.
  file(GLOB records ${windows_prefix}/conda-meta/*.json)
  foreach(record IN LISTS records)
    file(READ ${record} json)
    string(JSON package GET "${json}" name)
    string(JSON cached GET "${json}" extracted_package_dir)
    file(GLOB_RECURSE notices ${cached}/info/licenses/*)
    file(COPY ${notices} DESTINATION ${windows_prefix}/notices/${package})
  endforeach()
  file(TOUCH ${windows_complete})
endif()

function(ship_dlls package)
  list(TRANSFORM ARGN REPLACE ".+" "${windows_prefix}/Library/bin/\\0.dll" OUTPUT_VARIABLE dlls)
  file(COPY ${dlls} DESTINATION ${PROJECT_BINARY_DIR})
  install(FILES ${dlls} DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT programs)
  frameowl_notice(${package} ${windows_prefix}/notices/${package}/*)
endfunction()

if(EXISTS ${windows_complete})
  ship_dlls(vc14_runtime vcruntime140)
endif()

# Sets `links` and NAME_INCLUDE_DIRS, if conda-forge gave that library.
function(find_windows_library name)
  if(NOT windows_${name} OR NOT EXISTS ${windows_complete})
    return()
  endif()
  string(REGEX MATCH "^([^;]+);(.+);:;(.+)$" ignored "${windows_${name}}")
  set(imports ${CMAKE_MATCH_2})
  ship_dlls(${CMAKE_MATCH_1} ${CMAKE_MATCH_3})
  list(TRANSFORM imports REPLACE ".+" "${windows_prefix}/Library/lib/\\0.lib")
  set(links ${imports} PARENT_SCOPE)
  set(${name}_INCLUDE_DIRS ${windows_prefix}/Library/include PARENT_SCOPE)
endfunction()
