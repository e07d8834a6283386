find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(SNDFILE QUIET IMPORTED_TARGET sndfile)
endif()
wayside_require(SNDFILE_FOUND libsndfile1-dev)

wayside_add_plugin(sound SOURCES plugin.cpp decoder.cpp wav_writer.cpp LIBRARIES PkgConfig::SNDFILE)
