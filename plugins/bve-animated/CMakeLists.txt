wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-animated
  SOURCES definition.cpp includes.cpp plugin.cpp postfix.cpp rest_pose.cpp values.cpp
  LIBRARIES Wayside::bve Wayside::formula)
