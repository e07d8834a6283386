wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")

wayside_add_plugin(bve-route
  SOURCES catalog.cpp command.cpp declaration_commands.cpp directives.cpp folders.cpp line.cpp lineside_commands.cpp
          plugin.cpp preprocessor.cpp scenery.cpp scenery_commands.cpp schedule.cpp signal_heads.cpp
          signalling_commands.cpp station_commands.cpp stock.cpp
  LIBRARIES Wayside::bve Wayside::random)
