wayside_add_test(terrain SOURCES heightfield_test.cpp roads_test.cpp)
