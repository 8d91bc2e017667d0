# Adds every folder under the given roots that has a CMakeLists.txt.
function(frameowl_add_folders)
  foreach(root IN LISTS ARGN)
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${root}/CMakeLists.txt)
    foreach(list IN LISTS lists)
      get_filename_component(folder ${list} DIRECTORY)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# frameowl_library(NAME LINKS...): the sources in and below this folder as the library frameowl::NAME. Folders with
# a CMakeLists.txt of their own are left out. A unity build compiles each folder as one unit.
function(frameowl_library name)
  add_library(frameowl_${name} STATIC)
  add_library(frameowl::${name} ALIAS frameowl_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    if(folder STREQUAL "" OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      string(MAKE_C_IDENTIFIER "${name}/${folder}" group)
      target_sources(frameowl_${name} PRIVATE ${source})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(frameowl_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(frameowl_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_link_libraries(frameowl_${name} PUBLIC ${ARGN})
  frameowl_precompile(frameowl_${name} standard)
endfunction()

# frameowl_compile_apart(GLOB...): keeps files that share private names out of a unity build.
function(frameowl_compile_apart)
  file(GLOB sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# frameowl_embed(LIBRARY FUNCTION GLOB...): defines `std::span<const EmbeddedFile> FUNCTION()`, with the text of
# those files. They become string literals, so there is nothing to read or construct at start-up.
function(frameowl_embed library function)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  string(MAKE_C_IDENTIFIER ${function} output)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${output}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${files}" -DROOT=${CMAKE_CURRENT_SOURCE_DIR}
            -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM
  )
  target_sources(frameowl_${library} PRIVATE ${output})
endfunction()

# frameowl_test(NAME LINKS...): this folder's sources as the test program NAME_test.
function(frameowl_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE frameowl::test_support GTest::gmock_main ${ARGN})
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD OFF)
  frameowl_precompile(${name}_test test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900)
endfunction()

add_custom_target(fuzzers)

# frameowl_fuzzer(NAME LINKS...): NAME.cpp as the libFuzzer program NAME_fuzzer, built on request or with `fuzzers`.
function(frameowl_fuzzer name)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()
