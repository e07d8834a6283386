# The portable .zip: the installed tree, with the DLLs that it needs, and the licence and version of each library.
if(NOT WAYSIDE_LIBRARIES OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

file(GLOB dlls CONFIGURE_DEPENDS ${WAYSIDE_LIBRARIES}/bin/*.dll)
file(COPY ${dlls} DESTINATION ${PROJECT_BINARY_DIR}/bin)
install(FILES ${dlls} DESTINATION bin)

# Microsoft's linker takes MinGW's import library, under its own kind of name.
install(FILES $<TARGET_LINKER_FILE:wayside_host> DESTINATION lib RENAME wayside.lib)

# The SDK's static libraries need these, and its CMake package must find them wherever it is unpacked.
foreach(library libiconv.dll.a libuchardet.a libutf8proc.a)
  install(FILES ${WAYSIDE_LIBRARIES}/lib/${library} DESTINATION lib)
endforeach()
install(FILES ${WAYSIDE_LIBRARIES}/include/iconv.h DESTINATION include)
install(CODE "set(libraries [[${WAYSIDE_LIBRARIES}]])")
install(CODE [[
  set(targets "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/cmake/Wayside/WaysideTargets.cmake")
  file(READ "${targets}" text)
  string(REPLACE "${libraries}" "\${_IMPORT_PREFIX}" text "${text}")
  file(WRITE "${targets}" "${text}")
]])

set(list "The libraries in this package. Each has its licence in the file of its name, beside this one.\n")
string(APPEND list "Their sources are these source packages of Debian.\n\n")
file(GLOB versions CONFIGURE_DEPENDS ${WAYSIDE_LIBRARIES}/versions/*)
foreach(file IN LISTS versions)
  cmake_path(GET file FILENAME name)
  file(READ ${file} version)
  string(APPEND list "${name}: ${version}")
endforeach()
file(CONFIGURE OUTPUT VERSIONS.txt CONTENT "@list@" @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/VERSIONS.txt DESTINATION licences)
install(DIRECTORY ${WAYSIDE_LIBRARIES}/licences DESTINATION .)
# Debian's notices leave the texts of these to its system.
foreach(name Apache-2.0 CC0-1.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3)
  install(FILES /usr/share/common-licenses/${name} DESTINATION licences/common RENAME ${name}.txt)
endforeach()
install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/README.txt DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_NAME wayside)
set(CPACK_SYSTEM_NAME windows-x64)
set(CPACK_STRIP_FILES ON)
include(CPack)
