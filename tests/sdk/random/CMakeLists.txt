wayside_add_test(random SOURCES random_test.cpp LIBRARIES Wayside::random)
