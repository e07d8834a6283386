target_sources(wayside_host PRIVATE protocol.cpp remote_plugin.cpp worker.cpp worker_pool.cpp worker_process.cpp)

add_executable(wayside_worker main.cpp)
target_include_directories(wayside_worker PRIVATE ..)
target_link_libraries(wayside_worker PRIVATE Wayside::host)
set_target_properties(wayside_worker PROPERTIES
  OUTPUT_NAME wayside-worker RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${WAYSIDE_WORKER_FOLDER})

# Its callbacks have the names of those that they stand in for.
set_source_files_properties(worker.cpp TARGET_DIRECTORY wayside_host PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
