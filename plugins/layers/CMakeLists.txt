find_package(nlohmann_json QUIET)
wayside_require(nlohmann_json_FOUND nlohmann-json3-dev)

wayside_add_plugin(layers
  SOURCES plugin.cpp
          plan/railway.cpp plan/roads.cpp plan/sheet.cpp plan/terrain.cpp plan/tubes.cpp plan/water.cpp
          summary/lanes.cpp summary/railway.cpp summary/terrain.cpp summary/territories.cpp summary/tubes.cpp
  LIBRARIES Wayside::terrain Wayside::territory_art nlohmann_json::nlohmann_json)
