wayside_add_test(big_archive SOURCES big_archive_test.cpp PLUGINS big-archive)
