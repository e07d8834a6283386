# find_package(Wayside) gives wayside_add_plugin() and these targets:
#   Wayside::api      the headers that a plugin needs
#   Wayside::host     the host library, for an embedder
#   Wayside::driving  a train's controls, sounds and cab, for either
#   Wayside::testing  a host with files in memory, for a plugin's tests
#   Wayside::text, Wayside::random, Wayside::terrain and the SDK's other libraries
#   Wayside::wayside  the command, if it was built

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(Iconv)

include(${CMAKE_CURRENT_LIST_DIR}/WaysideTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/WaysidePlugin.cmake)
set_target_properties(Wayside::host Wayside::testing PROPERTIES WAYSIDE_NOT_FOR_PLUGINS ON)
