find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(SNDFILE QUIET IMPORTED_TARGET sndfile)
  pkg_check_modules(MPG123 QUIET IMPORTED_TARGET libmpg123)
endif()
wayside_require(SNDFILE_FOUND libsndfile1-dev)
wayside_require(MPG123_FOUND libmpg123-dev)

wayside_add_plugin(sound SOURCES plugin.cpp decoder.cpp mpeg.cpp ogg.cpp wave.cpp wav_writer.cpp
                   LIBRARIES PkgConfig::SNDFILE PkgConfig::MPG123)
