target_sources(wayside_host PRIVATE block.cpp block_tracker.cpp index.cpp quadtree.cpp scene.cpp)
