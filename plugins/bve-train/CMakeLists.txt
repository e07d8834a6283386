wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-train
  SOURCES cars.cpp controls.cpp extensions_cfg.cpp plugin.cpp rolling_stock.cpp sound_purposes.cpp sounds.cpp tables.cpp
          values.cpp
  LIBRARIES Wayside::bve Wayside::driving Wayside::geometry)
