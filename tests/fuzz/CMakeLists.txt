# Any build makes fuzz_replay. One that is instrumented for libFuzzer, as ./run configures it, also makes fuzzer.
set(plugins archives big-archive bve-animated bve-cab bve-object bve-route bve-train grid-map heightmap image models recipe sage-map
            geojson-roads lanes terrain territories wayside-json)
list(APPEND plugins bve5-route bve-add-on)
foreach(plugin IN LISTS plugins)
  wayside_require(${plugin} "the plugin ${plugin}")
endforeach()
find_package(ZLIB REQUIRED)

# The programs have a tree of their own, in which the host takes the scripted worker for the real one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzing/bin)
add_executable(scripted_worker scripted/worker.c)
target_compile_options(scripted_worker PRIVATE -fno-sanitize=all)
target_link_options(scripted_worker PRIVATE -fno-sanitize=all)
set_target_properties(scripted_worker PROPERTIES
  OUTPUT_NAME wayside-worker RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzing/lib/wayside)

add_library(fuzz_targets STATIC formats.cpp messages.cpp testbed.cpp ../../plugins/elevation/ascii_grid.cpp)
target_include_directories(fuzz_targets PRIVATE .. ../../host ../../plugins)
target_link_libraries(fuzz_targets PUBLIC Wayside::testing
                      PRIVATE Wayside::driving Wayside::refpack Wayside::text ZLIB::ZLIB ${CMAKE_DL_LIBS})
add_dependencies(fuzz_targets scripted_worker ${plugins})

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME Fuzz.SeedsAreTakenAndFindingsStayFixed COMMAND fuzz_replay WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Fuzz.SeedsAreTakenAndFindingsStayFixed PROPERTIES LABELS fuzz TIMEOUT 300)

add_library(fuzz_entry OBJECT fuzzer.cpp)
if(WAYSIDE_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  target_compile_options(fuzz_replay PRIVATE -O0)
endif()
