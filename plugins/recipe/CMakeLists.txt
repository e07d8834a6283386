find_package(tomlplusplus QUIET)
wayside_require(tomlplusplus_FOUND libtomlplusplus-dev)
if(TARGET Wayside::text)
  set(has_text ON)
endif()
wayside_require(has_text "the SDK's text library")

wayside_add_plugin(recipe SOURCES plugin.cpp reader.cpp steps.cpp assembly.cpp
                   LIBRARIES Wayside::text tomlplusplus::tomlplusplus)
