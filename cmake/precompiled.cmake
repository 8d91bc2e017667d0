# Parsing library headers is half of a test build, so Clang does it once. The result names no path of
# the checkout, which lets ccache share objects between checkouts.
set(standard_headers
    algorithm array atomic charconv chrono cmath condition_variable deque filesystem functional map memory mutex
    numeric optional set span string thread unordered_map variant vector
)
set(test_headers ${standard_headers} gmock/gmock.h nlohmann/json.hpp)
set(test_flags -DGTEST_HAS_PTHREAD=1)

if(FRAMEOWL_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT APPLE)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}")
  if(CMAKE_CXX_COMPILER_TARGET)
    list(APPEND flags --target=${CMAKE_CXX_COMPILER_TARGET})
  endif()
  set(folders)
  foreach(library third_headers third_fmt third_gtest compiled_fmt compiled_gtest)
    if(TARGET ${library})
      get_property(its_folders TARGET ${library} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
      list(APPEND folders ${its_folders})
    endif()
  endforeach()
  list(REMOVE_ITEM folders /usr/include)
  find_file(FMT_HEADER fmt/format.h HINTS ${folders} REQUIRED)
  list(TRANSFORM folders PREPEND -isystem)
  list(APPEND flags ${folders})
  # Some libraries ask for this flag, and it must be the same on both sides.
  add_compile_options(-pthread)
  foreach(kind standard test)
    list(TRANSFORM ${kind}_headers PREPEND -include OUTPUT_VARIABLE includes)
    add_custom_command(
      OUTPUT ${kind}.pch
      COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -pthread ${flags} ${sanitizer_flags}
              -D_GLIBCXX_ASSERTIONS ${${kind}_flags} -Wno-deprecated-declarations -fpch-instantiate-templates -Xclang
              -fno-pch-timestamp ${includes} -x c++-header ${FMT_HEADER} -MD -MF ${kind}.pch.d -o ${kind}.pch
      DEPFILE ${kind}.pch.d
      VERBATIM
    )
    add_custom_target(${kind}_headers DEPENDS ${kind}.pch)
  endforeach()
endif()

# frameowl_precompile(TARGET standard|test)
function(frameowl_precompile target kind)
  if(TARGET ${kind}_headers)
    add_dependencies(${target} ${kind}_headers)
    target_compile_options(
      ${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include-pch ${PROJECT_BINARY_DIR}/${kind}.pch>"
    )
  endif()
endfunction()
