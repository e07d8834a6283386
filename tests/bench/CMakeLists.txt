# wayside_add_benchmark(GROUP NAME SOURCES file... [LIBRARIES target...] [PLUGINS id...])
#
# Defines the program bench_NAME, which `tests/bench/run GROUP` builds and runs. It prints a line `name ratio` for each
# of its targets.
function(wayside_add_benchmark group name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES;PLUGINS")
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(bench_${name} PRIVATE Wayside::testing ${arg_LIBRARIES})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  set_target_properties(bench_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks/${group})
  add_dependencies(bench_${name} wayside_worker ${arg_PLUGINS})
  if(NOT TARGET benchmarks_${group})
    add_custom_target(benchmarks_${group})
    add_dependencies(benchmarks benchmarks_${group})
  endif()
  add_dependencies(benchmarks_${group} bench_${name})
endfunction()

add_custom_target(benchmarks)
wayside_add_subfolders(.)
