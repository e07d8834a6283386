find_package(PNG QUIET)
find_package(JPEG QUIET)
find_package(GIF 5.2 QUIET)
find_package(TIFF 4.5 QUIET)
wayside_require(PNG_FOUND libpng-dev)
wayside_require(JPEG_FOUND libjpeg62-turbo-dev)
wayside_require(GIF_FOUND libgif-dev)
wayside_require(TIFF_FOUND libtiff-dev)

wayside_add_plugin(image
  SOURCES plugin.cpp bmp.cpp dds.cpp gif.cpp jpeg.cpp png.cpp png_frames.cpp png_writer.cpp tga.cpp tiff.cpp
  LIBRARIES PNG::PNG ZLIB::ZLIB JPEG::JPEG GIF::GIF TIFF::TIFF)
