// How the functions in this folder are compiled. Not part of the API.
//
// By default each header includes its own, so that the headers alone are enough. Where the build defines
// WAYSIDE_SEPARATE_GLUE, only glue.cpp includes them, and other files are spared the templates that they use.
#pragma once

// In glue.cpp they are ordinary functions, which the linker prefers to the inline copies in a library built without it.
#ifdef WAYSIDE_SEPARATE_GLUE
#define WAYSIDE_GLUE
#else
#define WAYSIDE_GLUE inline
#endif
