# The only code that knows the operating system. The library, the command line and the viewer each link it.
add_library(wayside_platform STATIC
  child_process.cpp folder_lock.cpp folders.cpp library.cpp path.cpp process.cpp terminal.cpp)
target_include_directories(wayside_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(wayside_platform PUBLIC Wayside::api Threads::Threads PRIVATE ${CMAKE_DL_LIBS})

target_sources(wayside_host PRIVATE files.cpp)
