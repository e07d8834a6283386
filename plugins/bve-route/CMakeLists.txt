wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(UTF8PROC QUIET IMPORTED_TARGET libutf8proc)
endif()
wayside_require(UTF8PROC_FOUND libutf8proc-dev)
find_package(pugixml QUIET)
wayside_require(pugixml_FOUND libpugixml-dev)

wayside_add_plugin(bve-route
  SOURCES catalog.cpp command.cpp csv_syntax.cpp declaration_commands.cpp directives.cpp folders.cpp line.cpp
          lineside_commands.cpp parser.cpp plugin.cpp preprocessor.cpp rw_syntax.cpp scenery.cpp scenery_commands.cpp
          schedule.cpp signal_heads.cpp signalling_commands.cpp station_commands.cpp station_file.cpp stock.cpp
  LIBRARIES Wayside::bve_routes Wayside::geometry Wayside::random PkgConfig::UTF8PROC pugixml::pugixml)
