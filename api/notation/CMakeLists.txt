# The notations that the host and plugins must read and write alike.
find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(WAYSIDE_UTF8PROC REQUIRED libutf8proc)

add_library(wayside_notation STATIC names.cpp toml.cpp toml_text.cpp)
add_library(Wayside::notation ALIAS wayside_notation)
target_include_directories(wayside_notation PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(wayside_notation SYSTEM PRIVATE ${WAYSIDE_UTF8PROC_INCLUDE_DIRS})
target_link_libraries(wayside_notation
  PUBLIC Wayside::api
  PRIVATE Iconv::Iconv ${WAYSIDE_UTF8PROC_LINK_LIBRARIES} $<BUILD_INTERFACE:tomlplusplus::tomlplusplus>
          $<INSTALL_INTERFACE:tomlplusplus>)
wayside_publish(notation)
