wayside_require(Wayside::report nlohmann-json3-dev)

wayside_add_plugin(layers
  SOURCES plugin.cpp
          plan/railway.cpp plan/roads.cpp plan/sheet.cpp plan/terrain.cpp plan/tubes.cpp plan/water.cpp
          summary/lanes.cpp summary/railway.cpp summary/terrain.cpp summary/territories.cpp summary/tubes.cpp
  LIBRARIES Wayside::number_text Wayside::report Wayside::terrain Wayside::territory_art)
