find_package(Boost 1.74 REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_path(WAYSIDE_XXHASH_INCLUDE xxhash.h REQUIRED)

add_library(wayside_host SHARED engine.cpp host.cpp log.cpp)
add_library(Wayside::host ALIAS wayside_host)
target_include_directories(wayside_host PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_include_directories(wayside_host SYSTEM PRIVATE ${WAYSIDE_XXHASH_INCLUDE})
target_compile_definitions(wayside_host PRIVATE BOOST_DLL_USE_STD_FS XXH_INLINE_ALL)
target_link_libraries(wayside_host
  PUBLIC Wayside::api Threads::Threads
  PRIVATE Boost::headers spdlog::spdlog tomlplusplus::tomlplusplus tsl::robin_map ${CMAKE_DL_LIBS})
target_link_options(wayside_host PRIVATE LINKER:-z,defs LINKER:-Bsymbolic-functions
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(wayside_host PROPERTIES OUTPUT_NAME wayside SOVERSION 1 WAYSIDE_NOT_FOR_PLUGINS ON
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_source_files_properties(host.cpp PROPERTIES COMPILE_DEFINITIONS WAYSIDE_VERSION="${PROJECT_VERSION}")

wayside_publish(host)

foreach(part content dispatch files isolation registry scene)
  add_subdirectory(${part})
endforeach()
if(WAYSIDE_PROGRAMS)
  add_subdirectory(cli)
  if(WAYSIDE_VIEWER)
    add_subdirectory(viewer)
  endif()
endif()
