wayside_add_test(svg SOURCES svg_test.cpp PLUGINS image svg territory-picture)
