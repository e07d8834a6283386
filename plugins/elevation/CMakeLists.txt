find_package(GDAL CONFIG QUIET)
wayside_require(GDAL_FOUND libgdal-dev)
wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_height_manifest(manifest)
wayside_add_plugin(elevation
  SOURCES plugin.cpp formats.cpp ascii_grid.cpp staging.cpp sidecars.cpp dataset.cpp coordinates.cpp
  LIBRARIES Wayside::georeference Wayside::heights Wayside::text GDAL::GDAL MANIFEST ${manifest})
# GDAL and the libraries under it keep process-wide state that does not survive being unloaded.
target_link_options(elevation PRIVATE LINKER:-z,nodelete)
