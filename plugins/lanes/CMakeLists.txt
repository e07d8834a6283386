wayside_add_plugin(lanes
  SOURCES plugin.cpp line.cpp chains.cpp rounding.cpp segment_grid.cpp touching.cpp junctions.cpp turn_curve.cpp
          lane_record.cpp turns.cpp
  LIBRARIES Wayside::roadworks)
