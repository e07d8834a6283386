find_package(nlohmann_json REQUIRED)
wayside_add_test(cli SOURCES check_codes_test.cpp commands_test.cpp limits_test.cpp nothing_lost_test.cpp
                         output_test.cpp promise_test.cpp validate_test.cpp
                 LIBRARIES Wayside::notation nlohmann_json::nlohmann_json
                 PLUGINS wayside_cli bve-animated bve-object color-key file-type glb image json models recipe sage-map
                         terrain terrain-model territories territory-picture)
if(TARGET cli_test)
  add_dependencies(cli_test test_plugins)
endif()
