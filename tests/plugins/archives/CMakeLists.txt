find_package(LibArchive QUIET)
find_package(ZLIB QUIET)
wayside_add_test(archives SOURCES archives_test.cpp LIBRARIES LibArchive::LibArchive ZLIB::ZLIB PLUGINS archives)
