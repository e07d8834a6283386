find_package(ZLIB QUIET)
wayside_add_test(bve_add_on SOURCES add_on_test.cpp LIBRARIES ZLIB::ZLIB
                 PLUGINS bve-add-on archives bve-route bve-object bve5-route)
