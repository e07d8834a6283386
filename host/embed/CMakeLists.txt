target_sources(wayside_host PRIVATE host.cpp resolving.cpp scripts.cpp)

# The C API. It is a target of its own so that its sources make one batch.
file(GLOB sources CONFIGURE_DEPENDS c/*.cpp)
add_library(wayside_c OBJECT ${sources})
target_include_directories(wayside_c PRIVATE $<TARGET_PROPERTY:wayside_host,INCLUDE_DIRECTORIES>)
target_compile_definitions(wayside_c PRIVATE wayside_host_EXPORTS XXH_INLINE_ALL)
target_link_libraries(wayside_c PRIVATE wayside_platform Wayside::notation)
target_sources(wayside_host PRIVATE $<TARGET_OBJECTS:wayside_c>)
