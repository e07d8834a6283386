find_package(tomlplusplus QUIET)
wayside_require(tomlplusplus_FOUND libtomlplusplus-dev)
wayside_require(Wayside::text "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(recipe
  SOURCES plugin.cpp reader.cpp steps.cpp surroundings.cpp moving.cpp layers.cpp lines.cpp scatter.cpp assembly.cpp
  LIBRARIES Wayside::notation Wayside::random Wayside::text tomlplusplus::tomlplusplus)
