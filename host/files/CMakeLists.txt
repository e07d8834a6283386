target_sources(wayside_host PRIVATE memory.cpp native.cpp path.cpp resolver.cpp)
