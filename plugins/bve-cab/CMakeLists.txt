wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-cab
  SOURCES digital_gauge.cpp elements.cpp keys.cpp panel.cpp plugin.cpp subjects.cpp windscreen.cpp
  LIBRARIES Wayside::bve Wayside::driving Wayside::formula Wayside::geometry)
