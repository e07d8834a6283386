find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# What `wayside` and the viewer share. Like them, it sees only the host's public headers.
add_library(wayside_cli_options STATIC command_line.cpp options.cpp terminal.cpp)
target_include_directories(wayside_cli_options PUBLIC include)
target_link_libraries(wayside_cli_options PUBLIC Wayside::host PRIVATE CLI11::CLI11)
# Parsing a command line takes no time, and optimising CLI11 takes half a minute.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(wayside_cli check.cpp convert.cpp explain.cpp inspect.cpp json_lines.cpp main.cpp plugins.cpp)
target_link_libraries(wayside_cli PRIVATE wayside_cli_options nlohmann_json::nlohmann_json)
set_target_properties(wayside_cli PROPERTIES OUTPUT_NAME wayside)
