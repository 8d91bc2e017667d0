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

# frameowl_library(NAME LINKS... [APART GLOB...] [EXCEPT FOLDER...]): the sources in and below this folder as the library
# frameowl::NAME. Folders with a CMakeLists.txt of their own are left out.
#
# Library headers are most of a build's time, so each folder is compiled as one unit. Files that share private
# names must be APART. CMake's own unity files name the checkout, so ccache could not share their objects.
function(frameowl_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "APART;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  foreach(folder IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  file(GLOB apart RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_APART} "")
  file(RELATIVE_PATH here ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(units)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    if(NOT source IN_LIST apart AND (folder STREQUAL "" OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt))
      string(MAKE_C_IDENTIFIER "${name}/${folder}" unit)
      list(APPEND units ${unit})
      string(APPEND text_of_${unit} "#include \"${here}/${source}\"  // NOLINT(bugprone-suspicious-include)\n")
    endif()
  endforeach()
  add_library(frameowl_${name} STATIC ${apart})
  add_library(frameowl::${name} ALIAS frameowl_${name})
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    file(CONFIGURE OUTPUT ${unit}.unit.cpp CONTENT "${text_of_${unit}}")
    target_sources(frameowl_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${unit}.unit.cpp)
  endforeach()
  target_include_directories(frameowl_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_link_libraries(frameowl_${name} PUBLIC ${arg_UNPARSED_ARGUMENTS})
  frameowl_precompile(frameowl_${name} standard)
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
  target_link_libraries(${name}_test PRIVATE frameowl::test_support ${ARGN})
  frameowl_precompile(${name}_test test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 900 LABELS cpp)
endfunction()

add_custom_target(fuzzers)

# frameowl_fuzzer(NAME LINKS...): NAME.cpp as the libFuzzer program NAME_fuzzer, built on request or with `fuzzers`.
function(frameowl_fuzzer name)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()
