find_package(Threads REQUIRED)
add_executable(example_simulator driver.cpp physics.cpp run.cpp scenery.cpp simulator.cpp soundtrack.cpp)
target_link_libraries(example_simulator PRIVATE Wayside::host Wayside::driving Threads::Threads)
set_target_properties(example_simulator PROPERTIES OUTPUT_NAME example-simulator)
