find_package(ZLIB QUIET)
wayside_require(ZLIB_FOUND zlib1g-dev)

wayside_height_manifest(manifest)
wayside_add_plugin(heightmap
  SOURCES plugin.cpp raw.cpp image.cpp legend.cpp levels.cpp export.cpp grey_png.cpp
  LIBRARIES Wayside::gis Wayside::heights Wayside::notation Wayside::number_text ZLIB::ZLIB MANIFEST ${manifest})
