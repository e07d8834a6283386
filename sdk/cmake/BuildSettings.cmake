# How Wayside's own code is compiled. None of this reaches a project that embeds it.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# Most of a file's compiling goes on its headers, so compiling files in batches takes half the time. Names in unnamed
# namespaces must therefore differ within a target. -DCMAKE_UNITY_BUILD=OFF compiles each file by itself.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

# The build tree has the layout of an installation, so programs find their plugins the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(WAYSIDE_PLUGIN_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/wayside/plugins)
set(WAYSIDE_WORKER_FOLDER lib/wayside)
if(WIN32)
  set(WAYSIDE_WORKER_FOLDER bin) # A program finds its DLLs only beside it.
endif()

# Plugins in these folders share one build of the glue, and are always installed beside the host.
set(WAYSIDE_BUNDLED ON)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  find_program(WAYSIDE_CCACHE ccache)
  if(WAYSIDE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Paths relative to the checkout let two checkouts share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${WAYSIDE_CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
  endif()
endif()

# Fused multiply-add would make the same input give different bytes on different processors.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wformat=2 -Wundef
                    -Wno-missing-field-initializers
                    "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast;-Wnon-virtual-dtor;-Woverloaded-virtual>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 warns falsely on "literal" + std::string (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_UNITY_BUILD)
  # A local name may be that of something private to another file of its batch.
  add_compile_options(-Wno-shadow)
endif()
if(MINGW)
  # A batch has more sections than a plain object file can hold. Threads get the 8 MB of stack that they have on Linux.
  add_compile_options(-Wa,-mbig-obj)
  add_compile_definitions(_WIN32_WINNT=0x0A00)
  add_link_options(LINKER:--stack,8388608)
endif()
if(WAYSIDE_WERROR)
  add_compile_options(-Werror)
endif()
if(WAYSIDE_SANITIZE)
  add_compile_options(-fsanitize=${WAYSIDE_SANITIZE} -fno-sanitize-recover=all -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${WAYSIDE_SANITIZE})
endif()

# Makes the library wayside_NAME part of the package, as Wayside::NAME, with the headers in the caller's include/.
function(wayside_publish name)
  set_target_properties(wayside_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS wayside_${name} EXPORT Wayside LIBRARY DESTINATION lib ARCHIVE DESTINATION lib RUNTIME DESTINATION bin
          INCLUDES DESTINATION include)
  install(DIRECTORY include/ DESTINATION include)
endfunction()

# Adds each folder directly under `parent` that has a CMakeLists.txt.
function(wayside_add_subfolders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    # A project of its own is built against an installed Wayside.
    file(STRINGS ${list} standalone REGEX "^project\\(")
    if(NOT standalone)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

# Ends the calling CMakeLists.txt, with a line that says why, unless `found` is a true variable or a target.
macro(wayside_require found package)
  if(NOT ${found} AND NOT TARGET ${found})
    file(RELATIVE_PATH wayside_part ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    message(STATUS "Wayside: leaving out ${wayside_part}, which needs ${package}")
    return()
  endif()
endmacro()
