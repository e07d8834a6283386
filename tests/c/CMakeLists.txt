# The first needs no bundled plugin, so that it is quick to build under ThreadSanitizer.
wayside_add_test(c_api SOURCES arguments_test.cpp host_test.cpp lanes_test.cpp scene_test.cpp)
wayside_add_test(c_content SOURCES content_test.cpp PLUGINS bve-animated bve-object bve-route json layers terrain tube)
wayside_add_test(c_line SOURCES line_test.cpp)

# Each header compiles alone as C99.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/host/include/wayside/c/*.h)
add_test(NAME CApi.EachHeaderCompilesAloneAsC99
         COMMAND ${CMAKE_C_COMPILER} -std=c99 -pedantic-errors -Wall -Wextra -Werror -fsyntax-only -x c
                 -I${PROJECT_SOURCE_DIR}/api/include -I${PROJECT_SOURCE_DIR}/host/include ${headers})

add_test(NAME Example.TheSimulatorInCAgreesWithCpp
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same-stations $<TARGET_FILE:example_stations_cpp>
                 $<TARGET_FILE:example_stations_c>)
