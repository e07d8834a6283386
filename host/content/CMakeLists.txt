file(GLOB rules CONFIGURE_DEPENDS rules/*.cpp)
target_sources(wayside_host PRIVATE ${rules})
