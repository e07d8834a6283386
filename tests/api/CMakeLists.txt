wayside_add_test(api SOURCES equality_test.cpp layout_test.cpp math_test.cpp)

# Each C header compiles alone, as strict C99. That needs a declaration, which a header of macros lacks.
file(CONFIGURE OUTPUT alone.c CONTENT "extern int something;\n")
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/api/include
     ${PROJECT_SOURCE_DIR}/api/include/wayside/*.h ${PROJECT_SOURCE_DIR}/api/include/wayside/c/*.h)
foreach(header IN LISTS headers)
  add_test(NAME CHeader.CompilesAlone/${header}
           COMMAND ${CMAKE_C_COMPILER} -std=c99 -pedantic-errors -Wall -Wextra -Wpadded -Werror -fsyntax-only
                   -I ${PROJECT_SOURCE_DIR}/api/include -include ${header} ${CMAKE_CURRENT_BINARY_DIR}/alone.c)
endforeach()
