# The only code that knows the operating system. The library, the command line and the viewer each link it.
# Each header here has its code beside it, or else in both posix/ and windows/.
set(system posix)
if(WIN32)
  set(system windows)
endif()
set(sources child_process.cpp file_operations.cpp folder_lock.cpp folders.cpp library.cpp process.cpp terminal.cpp)
list(TRANSFORM sources PREPEND ${system}/)

add_library(wayside_platform STATIC attempt.cpp library_file.cpp path.cpp search_path.cpp ${sources})
target_include_directories(wayside_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(wayside_platform PUBLIC Wayside::api Wayside::notation Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
target_sources(wayside_host PRIVATE file_system.cpp ${system}/files.cpp)

if(WIN32)
  target_sources(wayside_platform PRIVATE windows/launch.cpp windows/library_links.cpp windows/win32.cpp)
  # The macros of windows.h must not reach the other files of a batch.
  set_source_files_properties(windows/files.cpp TARGET_DIRECTORY wayside_host PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
