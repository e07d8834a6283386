wayside_add_test(cli SOURCES commands_test.cpp validate_test.cpp
                 PLUGINS wayside_cli bve-object color-key glb image json)
if(TARGET cli_test)
  add_dependencies(cli_test test_plugins)
endif()
