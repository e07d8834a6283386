find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)

# What `wayside` and the viewer share. Like them, it sees only the host's public headers and platform/.
add_library(wayside_cli_options STATIC command_line.cpp json_lines.cpp options.cpp saving.cpp terminal.cpp)
target_include_directories(wayside_cli_options PUBLIC include)
target_link_libraries(wayside_cli_options PUBLIC Wayside::host Wayside::notation wayside_platform
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# These take no time to run, and half a minute to optimise.
set_source_files_properties(command_line.cpp json_lines.cpp PROPERTIES COMPILE_OPTIONS -O0)

# `pack`, `install` and `remove`. Only they know that a package is a ZIP archive.
add_library(wayside_cli_sharing OBJECT
  sharing/contents.cpp sharing/package.cpp sharing/sharing.cpp sharing/user_plugins.cpp sharing/zip.cpp)
target_include_directories(wayside_cli_sharing PRIVATE .)
target_compile_options(wayside_cli_sharing PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(wayside_cli_sharing PRIVATE wayside_cli_options LibArchive::LibArchive)

add_executable(wayside_cli
  check.cpp convert.cpp explain.cpp file_search.cpp inspect.cpp main.cpp new.cpp plugins.cpp problem_list.cpp
  references.cpp whole_files.cpp
  validate/binary.cpp validate/checks.cpp validate/trials.cpp validate/validate.cpp)
target_include_directories(wayside_cli PRIVATE .)
# These spend their time in the host and its plugins.
target_compile_options(wayside_cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(wayside_cli PRIVATE wayside_cli_options wayside_cli_sharing)
add_dependencies(wayside_cli wayside_worker)
set_target_properties(wayside_cli PROPERTIES OUTPUT_NAME wayside)
