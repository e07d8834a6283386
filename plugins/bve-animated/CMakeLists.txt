wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-animated
  SOURCES definition.cpp formula.cpp includes.cpp plugin.cpp postfix.cpp rest_pose.cpp values.cpp variables.cpp
  LIBRARIES Wayside::bve)
