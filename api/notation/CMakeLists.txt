# The notations that the host and plugins must read and write alike.
find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
find_path(WAYSIDE_TOML_INCLUDE toml++/toml.h REQUIRED)
pkg_check_modules(WAYSIDE_UTF8PROC REQUIRED libutf8proc)

add_library(wayside_notation STATIC codes.cpp names.cpp paths.cpp toml.cpp toml_text.cpp)
add_library(Wayside::notation ALIAS wayside_notation)
# The headers under internal/ are not installed, and may change.
target_include_directories(wayside_notation PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                   $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>)
target_include_directories(wayside_notation SYSTEM PRIVATE ${WAYSIDE_TOML_INCLUDE} ${WAYSIDE_UTF8PROC_INCLUDE_DIRS})
# toml++ is compiled in, so that whoever links this needs no copy of it.
target_compile_definitions(wayside_notation PRIVATE TOML_ENABLE_FORMATTERS=0)
set_source_files_properties(toml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(wayside_notation PUBLIC Wayside::api PRIVATE Iconv::Iconv ${WAYSIDE_UTF8PROC_LINK_LIBRARIES})
wayside_publish(notation)
