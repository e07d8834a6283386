wayside_add_plugin(paving
  SOURCES beds.cpp buckets.cpp contacts.cpp corners.cpp crossfall.cpp delaunay.cpp earthworks.cpp footings.cpp
          grade_line.cpp ground_mesh.cpp heights.cpp kerb_trace.cpp layer.cpp materials.cpp mending.cpp mesher.cpp
          network.cpp openings.cpp patches.cpp plugin.cpp review.cpp roadway.cpp rounding.cpp site.cpp spans.cpp
          structures.cpp surface.cpp
  LIBRARIES Wayside::geometry Wayside::georeference Wayside::notation Wayside::random Wayside::roadworks Wayside::terrain)
