cmake_minimum_required(VERSION 3.22)
project(frameowl VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Finds late frames in mobile apps, and says why")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(FRAMEOWL_TESTS "Build the tests and the fuzz targets" OFF)
set(FRAMEOWL_SANITIZE "" CACHE STRING "The value of -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/precompiled.cmake)
include(cmake/targets.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)

add_compile_definitions(FRAMEOWL_VERSION="${PROJECT_VERSION}")

frameowl_add_folders(src fixture/logic sim bench)
if(FRAMEOWL_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  frameowl_add_folders(tests fuzz)
endif()

include(cmake/package.cmake)
