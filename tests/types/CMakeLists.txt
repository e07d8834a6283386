# The example is a project of its own. Here it is built as it is, away from the bundled plugins.
set(example ${PROJECT_SOURCE_DIR}/sdk/examples/power-lines)
wayside_add_plugin(power-lines SOURCES ${example}/plugin.cpp MANIFEST ${example}/plugin.toml LIBRARIES Wayside::geometry
                   OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/examples)
add_test(NAME Example.PowerLinesConform COMMAND wayside_cli validate $<TARGET_FILE_DIR:power-lines>)

wayside_add_test(types SOURCES declaration_test.cpp layers_test.cpp power_lines_test.cpp
                 PLUGINS power-lines json layers recipe svg wayside-json bve-animated bve-object bve-route bve-train roads
                         sage-map terrain territories tube water-routes)
if(TARGET wayside_renderer)
  wayside_add_test(types_viewer SOURCES viewer_test.cpp LIBRARIES wayside_renderer PLUGINS power-lines)
endif()
