find_package(LibArchive QUIET)
wayside_require(LibArchive_FOUND libarchive-dev)
wayside_require(Wayside::text "libfast-float-dev, libuchardet-dev and libutf8proc-dev")

wayside_add_plugin(archives SOURCES plugin.cpp listing.cpp reader.cpp solid.cpp
                   LIBRARIES Wayside::text LibArchive::LibArchive)
