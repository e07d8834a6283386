if(NOT TARGET wayside_viewer)
  return()
endif()
wayside_add_test(viewer SOURCES material_test.cpp program_test.cpp world_test.cpp LIBRARIES wayside_renderer
                 PLUGINS wayside_cli wayside_viewer bve-object bve-animated bve-cab bve-route bve-train image
                         color-key heightmap railway-model recipe terrain-model tube)
wayside_add_test(viewer_train SOURCES train_test.cpp LIBRARIES wayside_renderer
                 PLUGINS bve-animated bve-cab bve-object bve-train color-key image)
wayside_add_test(tube_tool SOURCES tube_tool_test.cpp LIBRARIES wayside_renderer
                 PLUGINS bve-object heightmap recipe replace terrain-model tube)
