cmake_minimum_required(VERSION 3.25)
project(Wayside VERSION 1.0.0 DESCRIPTION "A content host for simulators" LANGUAGES C CXX)

option(WAYSIDE_TESTS "Build the tests and define the benchmarks" OFF)
option(WAYSIDE_WERROR "Treat warnings as errors" OFF)
set(WAYSIDE_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

include(sdk/cmake/BuildSettings.cmake)
include(sdk/cmake/WaysidePlugin.cmake)

add_subdirectory(api)
add_subdirectory(host)
add_subdirectory(sdk)
wayside_add_subfolders(plugins)

if(WAYSIDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
