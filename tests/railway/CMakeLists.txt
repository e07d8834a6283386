wayside_add_test(railway SOURCES railway_test.cpp)
