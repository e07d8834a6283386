# Each release's programs, built against that release's own headers as its users' binaries were, and against today's as
# their sources will be. Both run with today's host, in its process and isolated.
set(needed bve-animated bve-object bve-route bve-train geojson-roads glb json lanes layers recipe replace roads terrain
    terrain-model territories tube water-routes wayside-json)
foreach(plugin IN LISTS needed)
  if(NOT TARGET ${plugin})
    message(STATUS "Wayside: leaving out the tests of released programs, which need ${plugin}")
    return()
  endif()
endforeach()
add_custom_target(frozen_test)
set(WAYSIDE_BUNDLED OFF)  # Released code compiles from the headers alone.

function(wayside_add_released_programs release headers)
  set(name frozen-${release}-${headers})
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  set(plugins ${CMAKE_CURRENT_BINARY_DIR}/${name}-plugins)
  file(GLOB embedder ${folder}/embedder/main.*)
  add_executable(${name} ${embedder})
  target_link_libraries(${name} PRIVATE Wayside::host m)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  set(targets ${name})
  foreach(language c cpp)
    if(EXISTS ${folder}/${language}-plugin)
      wayside_add_plugin(${name}-${language} SOURCES ${folder}/${language}-plugin/plugin.${language}
                         MANIFEST ${folder}/${language}-plugin/plugin.toml OUTPUT_DIRECTORY ${plugins})
      set_target_properties(${name}-${language} PROPERTIES OUTPUT_NAME frozen-${language})
      list(APPEND targets ${name}-${language})
    endif()
  endforeach()
  foreach(target IN LISTS targets)
    target_compile_options(${target} PRIVATE -O0)
    if(headers STREQUAL "released")
      target_include_directories(${target} BEFORE PRIVATE ${folder}/include)
    endif()
  endforeach()
  add_dependencies(frozen_test ${targets} wayside_worker ${needed})

  add_test(NAME Frozen.ProgramsWork/${release}/${headers}-headers COMMAND ${name} ${plugins} ${folder}/files)
  add_test(NAME Frozen.ProgramsWorkIsolated/${release}/${headers}-headers
           COMMAND ${name} ${plugins} ${folder}/files --isolate)
endfunction()

function(wayside_add_released_scripts release)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  set(arguments ${CMAKE_CURRENT_BINARY_DIR}/frozen-${release}-released-plugins ${folder}/files)
  add_test(NAME Frozen.ScriptWorks/${release} COMMAND ${folder}/script ${arguments} $<TARGET_FILE:wayside_cli>)
  add_test(NAME Frozen.PythonProgramWorks/${release}
           COMMAND ${WAYSIDE_TEST_PYTHON} -B ${folder}/embedder.py ${arguments})
  set_tests_properties(Frozen.PythonProgramWorks/${release}
                       PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endfunction()

file(GLOB sums CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */SHA256SUMS)
foreach(sum IN LISTS sums)
  cmake_path(GET sum PARENT_PATH release)
  wayside_add_released_programs(${release} released)
  wayside_add_released_programs(${release} current)
  # Python cannot open a library that was built with a sanitizer.
  if(release VERSION_GREATER 1.0 AND WAYSIDE_TEST_PYTHON AND TARGET wayside_cli AND NOT WAYSIDE_SANITIZE)
    wayside_add_released_scripts(${release})
  endif()
  add_test(NAME Frozen.CopyIsUntouched/${release} COMMAND sha256sum --check --quiet --strict SHA256SUMS
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${release})
endforeach()

add_executable(frozen-operations closed_operations.cpp)
target_link_libraries(frozen-operations PRIVATE Wayside::host)
target_include_directories(frozen-operations BEFORE PRIVATE 1.0/include)
target_compile_options(frozen-operations PRIVATE -O0)
set_target_properties(frozen-operations PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(frozen_test frozen-operations)
add_test(NAME Frozen.OnlyReleasedOperationsAreSealed COMMAND frozen-operations)
add_test(NAME Frozen.TheListOfOperationsIsClosed
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare-operations ${CMAKE_CURRENT_SOURCE_DIR}/1.0/include
                 ${PROJECT_SOURCE_DIR}/api/include)
