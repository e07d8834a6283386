wayside_add_test(assimp SOURCES assimp_test.cpp PLUGINS assimp models image)
