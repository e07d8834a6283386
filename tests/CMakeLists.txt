if(CMAKE_CROSSCOMPILING)
  add_subdirectory(windows/googletest)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# wayside_add_test(NAME SOURCES file... [LIBRARIES target...] [PLUGINS id...])
#
# Builds the GoogleTest program NAME_test, after the plugins that it loads. If one of those was left out of the build,
# so is the test. Test code is not optimised: that halves the time it takes to compile.
function(wayside_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;PLUGINS")
  foreach(plugin IN LISTS arg_PLUGINS)
    if(NOT TARGET ${plugin})
      message(STATUS "Wayside: leaving out ${name}_test, which needs ${plugin}")
      return()
    endif()
  endforeach()
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE wayside_glue Wayside::testing GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Without the checkout's path in GoogleTest's messages, two checkouts share one cache.
  target_compile_options(${name}_test PRIVATE -O0 -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_dependencies(${name}_test wayside_worker ${arg_PLUGINS})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

if(WIN32)
  # tests/windows/run checks the plugins and the programs from outside.
  add_subdirectory(fixtures)
  add_subdirectory(host)
  return()
endif()

# The first Python on the PATH may well lack these.
function(wayside_check_python result program)
  execute_process(COMMAND ${program} -c "import numpy, pytest" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(WAYSIDE_TEST_PYTHON python3 VALIDATOR wayside_check_python)

wayside_add_subfolders(.)
wayside_add_subfolders(plugins)
wayside_add_subfolders(sdk)
