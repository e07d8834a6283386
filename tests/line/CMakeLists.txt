wayside_add_test(line SOURCES line_test.cpp)
