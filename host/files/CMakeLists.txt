target_sources(wayside_host PRIVATE archive_index.cpp memory.cpp resolver.cpp)
