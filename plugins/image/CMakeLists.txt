find_package(PNG QUIET)
find_package(JPEG QUIET)
find_package(GIF 5.2 QUIET)
find_package(TIFF 4.5 QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(DEFLATE QUIET IMPORTED_TARGET libdeflate)
endif()
wayside_require(DEFLATE_FOUND libdeflate-dev)
wayside_require(PNG_FOUND libpng-dev)
wayside_require(JPEG_FOUND libjpeg62-turbo-dev)
wayside_require(GIF_FOUND libgif-dev)
wayside_require(TIFF_FOUND libtiff-dev)

wayside_add_plugin(image
  SOURCES plugin.cpp bmp.cpp dds.cpp gif.cpp jpeg.cpp png.cpp png_frames.cpp png_inflation.cpp png_writer.cpp
    tga.cpp tiff.cpp
  LIBRARIES PNG::PNG ZLIB::ZLIB PkgConfig::DEFLATE JPEG::JPEG GIF::GIF TIFF::TIFF)
