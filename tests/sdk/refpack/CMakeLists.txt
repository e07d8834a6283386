wayside_add_test(refpack SOURCES refpack_test.cpp LIBRARIES Wayside::refpack)
