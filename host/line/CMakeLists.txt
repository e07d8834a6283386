target_sources(wayside_host PRIVATE cars.cpp follower.cpp rail_path.cpp signalling.cpp)
