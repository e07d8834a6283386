find_package(GDAL CONFIG QUIET)
wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_height_manifest(manifest)
set(sources plugin.cpp formats.cpp ascii_grid.cpp ascii_export.cpp placing.cpp srtm.cpp units.cpp)
set(libraries Wayside::gis Wayside::heights Wayside::notation Wayside::number_text Wayside::text)
set(without_gdal without_gdal/export.cpp without_gdal/grids.cpp without_gdal/projection.cpp
                 without_gdal/transverse_mercator.cpp)
if(NOT GDAL_FOUND)
  message(STATUS "Wayside: plugins/elevation reads only .hgt and .asc, and writes only .asc, since the rest needs libgdal-dev")
  wayside_add_plugin(elevation SOURCES ${sources} ${without_gdal} LIBRARIES ${libraries} MANIFEST ${manifest})
  return()
endif()

wayside_add_plugin(elevation SOURCES ${sources} drivers.cpp staging.cpp sidecars.cpp dataset.cpp coordinates.cpp
                                     gdal_export.cpp
                   LIBRARIES ${libraries} GDAL::GDAL MANIFEST ${manifest})
# GDAL and the libraries under it keep process-wide state that does not survive being unloaded.
target_link_options(elevation PRIVATE LINKER:-z,nodelete)

if(WAYSIDE_TESTS)
  # The tests hold the one to the other.
  wayside_add_plugin(elevation-without-gdal SOURCES ${sources} ${without_gdal} LIBRARIES ${libraries}
                     MANIFEST ${manifest} OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/libraries)
  set_target_properties(elevation-without-gdal PROPERTIES OUTPUT_NAME elevation)
endif()
