find_package(pugixml QUIET)
wayside_require(pugixml_FOUND libpugixml-dev)
wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(opendrive
  SOURCES plugin.cpp network.cpp smoothing.cpp plan_view.cpp profile.cpp structures.cpp projection.cpp document.cpp
  LIBRARIES Wayside::georeference Wayside::text pugixml::pugixml)
