find_package(Threads REQUIRED)
add_executable(example_simulator simulator.cpp)
target_link_libraries(example_simulator PRIVATE Wayside::host Threads::Threads)
set_target_properties(example_simulator PROPERTIES OUTPUT_NAME example-simulator)
