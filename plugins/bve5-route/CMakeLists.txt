wayside_require(Wayside::bve "libfast-float-dev and libuchardet-dev")
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(UTF8PROC QUIET IMPORTED_TARGET libutf8proc)
endif()
wayside_require(UTF8PROC_FOUND libutf8proc-dev)

wayside_add_plugin(bve5-route
  SOURCES alignment.cpp ambience_statements.cpp between.cpp expression.cpp lists.cpp operation_statements.cpp
          panorama.cpp plugin.cpp profile.cpp scenario.cpp scenery.cpp scenery_statements.cpp script.cpp source.cpp
          statement.cpp tokens.cpp track_statements.cpp tracks.cpp value.cpp
  LIBRARIES Wayside::bve_routes Wayside::random PkgConfig::UTF8PROC)
