add_executable(example_embed embed.cpp)
target_link_libraries(example_embed PRIVATE Wayside::host)
set_target_properties(example_embed PROPERTIES OUTPUT_NAME example-embed)
