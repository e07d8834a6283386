cmake_minimum_required(VERSION 3.25)
project(my-plugin LANGUAGES C CXX)

# The hint is the Wayside that made this project. CMAKE_PREFIX_PATH chooses another.
find_package(Wayside 1 REQUIRED HINTS "@PREFIX@")

wayside_add_plugin(my-plugin PRECOMPILE SOURCES @SOURCE@)

enable_testing()
add_executable(my-plugin-test test.cpp)
target_link_libraries(my-plugin-test PRIVATE Wayside::testing)
add_dependencies(my-plugin-test my-plugin)
add_test(NAME behaviour COMMAND my-plugin-test $<TARGET_FILE_DIR:my-plugin>)
add_test(NAME conformance COMMAND Wayside::wayside validate $<TARGET_FILE_DIR:my-plugin>)
