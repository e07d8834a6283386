find_package(PNG QUIET)
find_package(JPEG QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(STB QUIET IMPORTED_TARGET stb)
endif()
if(TARGET image AND STB_FOUND)
  wayside_add_benchmark(stream textures SOURCES textures.cpp
    LIBRARIES PNG::PNG JPEG::JPEG PkgConfig::STB PLUGINS image color-key)
endif()
if(TARGET wayside_viewer AND TARGET elevation)
  wayside_add_benchmark(stream terrain_memory SOURCES terrain_memory.cpp
                        PLUGINS wayside_viewer elevation image terrain-model)
endif()
if(TARGET bve-route AND TARGET models)
  wayside_add_benchmark(stream first_frame SOURCES first_frame.cpp
                        PLUGINS bve-route bve-object bve-animated models image color-key)
endif()
