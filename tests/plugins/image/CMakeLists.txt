find_package(ZLIB QUIET)
find_package(JPEG QUIET)
wayside_add_test(image
  SOURCES bitmap_test.cpp gif_jpeg_test.cpp png_test.cpp tiff_test.cpp
  LIBRARIES ZLIB::ZLIB JPEG::JPEG
  PLUGINS image)
