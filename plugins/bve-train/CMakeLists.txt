wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-train
  SOURCES extensions_cfg.cpp plugin.cpp rolling_stock.cpp train_dat.cpp
  LIBRARIES Wayside::bve Wayside::geometry)
