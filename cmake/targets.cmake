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

# frameowl_library(NAME LINKS...): this folder's sources as the library frameowl::NAME.
function(frameowl_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(frameowl_${name} STATIC ${sources})
  add_library(frameowl::${name} ALIAS frameowl_${name})
  target_include_directories(frameowl_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_link_libraries(frameowl_${name} PUBLIC ${ARGN})
  frameowl_precompile(frameowl_${name} standard)
endfunction()

# frameowl_test(NAME LINKS...): this folder's sources as the test program NAME_test.
function(frameowl_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE frameowl::test_support GTest::gmock_main ${ARGN})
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
