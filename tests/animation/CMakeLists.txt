wayside_add_test(animation SOURCES animation_test.cpp)
