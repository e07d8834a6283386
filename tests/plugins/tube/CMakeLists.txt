wayside_add_test(tube SOURCES mesh_test.cpp property_test.cpp session_test.cpp surroundings_test.cpp traverse_test.cpp
                 LIBRARIES Wayside::random PLUGINS tube json)
