wayside_height_manifest(manifest)
wayside_add_plugin(heightmap SOURCES plugin.cpp raw.cpp image.cpp LIBRARIES Wayside::heights MANIFEST ${manifest})
