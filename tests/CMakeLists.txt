find_package(GTest REQUIRED)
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
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_dependencies(${name}_test wayside_worker ${arg_PLUGINS})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

wayside_add_subfolders(.)
wayside_add_subfolders(plugins)
wayside_add_subfolders(sdk)
