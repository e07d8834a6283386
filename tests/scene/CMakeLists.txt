wayside_add_test(scene SOURCES property_test.cpp scene_test.cpp LIBRARIES Wayside::random)
wayside_add_test(frame SOURCES frame_test.cpp)
