add_executable(example_horn horn.cpp)
target_link_libraries(example_horn PRIVATE Wayside::host)
set_target_properties(example_horn PROPERTIES OUTPUT_NAME example-horn)
