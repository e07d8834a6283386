target_sources(wayside_host PRIVATE parallel.cpp thread_pool.cpp)
