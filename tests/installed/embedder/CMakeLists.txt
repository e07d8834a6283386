# An embedder's project, which takes Wayside from a git URL if it is given one, and otherwise from an installation.
cmake_minimum_required(VERSION 3.25)
project(embedder LANGUAGES C CXX)

if(WAYSIDE_URL)
  include(FetchContent)
  set(WAYSIDE_PLUGINS bve-object color-key glb image)
  set(WAYSIDE_VIEWER OFF)
  FetchContent_Declare(wayside GIT_REPOSITORY ${WAYSIDE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(wayside)
else()
  find_package(Wayside 1 REQUIRED)
endif()

add_executable(embedder embed.cpp)
target_link_libraries(embedder PRIVATE Wayside::host)
