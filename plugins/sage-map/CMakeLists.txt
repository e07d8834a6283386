find_package(ZLIB)
find_package(pugixml QUIET)
wayside_require(ZLIB_FOUND zlib1g-dev)
wayside_require(pugixml_FOUND libpugixml-dev)
wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(sage-map
  SOURCES plugin.cpp wrapper.cpp chunks.cpp template_file.cpp templates.cpp road_graph.cpp crossings.cpp corners.cpp
          layout.cpp atlas.cpp markings.cpp stand_in.cpp drape.cpp road_layer.cpp lint.cpp findings.cpp traffic.cpp
  LIBRARIES Wayside::geometry Wayside::notation Wayside::refpack Wayside::text ZLIB::ZLIB pugixml::pugixml)
