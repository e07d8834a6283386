find_package(PkgConfig REQUIRED)
pkg_check_modules(WAYSIDE_EPOXY QUIET IMPORTED_TARGET GLOBAL epoxy)
wayside_require(WAYSIDE_EPOXY_FOUND libepoxy-dev)
pkg_check_modules(WAYSIDE_GLFW QUIET IMPORTED_TARGET glfw3)
wayside_require(WAYSIDE_GLFW_FOUND libglfw3-dev)
find_path(WAYSIDE_STB_FONT stb_easy_font.h PATH_SUFFIXES stb)
wayside_require(WAYSIDE_STB_FONT libstb-dev)

# All but the window and the command line, so that tests can draw in their own process.
add_library(wayside_renderer STATIC
  backdrop.cpp camera.cpp canvas.cpp geometry.cpp gl.cpp overlay.cpp painter.cpp passes.cpp renderer.cpp
  boarding.cpp panel_view.cpp ride.cpp stage.cpp subject.cpp textures.cpp train_actors.cpp
  colony.cpp tube_props.cpp tube_recipe.cpp tube_tool.cpp)
target_link_libraries(wayside_renderer PUBLIC wayside_cli_options Wayside::driving PkgConfig::WAYSIDE_EPOXY)
target_include_directories(wayside_renderer INTERFACE .)
target_include_directories(wayside_renderer SYSTEM PRIVATE ${WAYSIDE_STB_FONT})

add_executable(wayside_viewer arguments.cpp main.cpp reloader.cpp window.cpp)
target_link_libraries(wayside_viewer PRIVATE wayside_renderer PkgConfig::WAYSIDE_GLFW)
if(WIN32)
  target_sources(wayside_viewer PRIVATE windows/offscreen.cpp)
else()
  target_sources(wayside_renderer PRIVATE offscreen_egl.cpp)
endif()
set_target_properties(wayside_viewer PROPERTIES OUTPUT_NAME wayside-viewer)
