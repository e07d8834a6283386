target_sources(wayside_host PRIVATE host.cpp resolving.cpp)
