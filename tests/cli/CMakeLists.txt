find_package(nlohmann_json REQUIRED)
wayside_add_test(cli SOURCES commands_test.cpp limits_test.cpp output_test.cpp promise_test.cpp validate_test.cpp
                 LIBRARIES nlohmann_json::nlohmann_json
                 PLUGINS wayside_cli bve-animated bve-object color-key glb image json recipe sage-map terrain terrain-model)
if(TARGET cli_test)
  add_dependencies(cli_test test_plugins)
endif()
