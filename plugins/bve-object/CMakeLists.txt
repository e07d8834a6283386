wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-object
  SOURCES assembly.cpp interpreter.cpp model.cpp plugin.cpp statements.cpp survey.cpp
  LIBRARIES Wayside::bve)
