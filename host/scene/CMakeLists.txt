target_sources(wayside_host PRIVATE block.cpp block_tracker.cpp index.cpp intersections.cpp picking.cpp quadtree.cpp scene.cpp)
