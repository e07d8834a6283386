target_sources(wayside_host PRIVATE memory.cpp native.cpp path.cpp resolver.cpp)
set_source_files_properties(path.cpp TARGET_DIRECTORY wayside_host PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
