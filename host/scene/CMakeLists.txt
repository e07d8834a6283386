target_sources(wayside_host PRIVATE block.cpp block_tracker.cpp index.cpp intersections.cpp picking.cpp quadtree.cpp scene.cpp)
target_sources(wayside_host PRIVATE batching.cpp catalog.cpp jobs.cpp mipmaps.cpp scenery.cpp selection.cpp stream.cpp
               terrain_tiles.cpp)
target_sources(wayside_host PRIVATE lane_map.cpp lane_routes.cpp lane_tree.cpp)
