/* Marks the symbols that cross a shared library's boundary, on any platform. */
#ifndef WAYSIDE_C_EXPORT_H
#define WAYSIDE_C_EXPORT_H

/* WAYSIDE_EXPORT goes on a declaration in the library that defines it, and WAYSIDE_IMPORT in the code that uses it. */
#if defined(_WIN32) || defined(__CYGWIN__)
#define WAYSIDE_EXPORT __declspec(dllexport)
#define WAYSIDE_IMPORT __declspec(dllimport)
#elif defined(__GNUC__)
#define WAYSIDE_EXPORT __attribute__((visibility("default")))
#define WAYSIDE_IMPORT __attribute__((visibility("default")))
#else
#define WAYSIDE_EXPORT
#define WAYSIDE_IMPORT
#endif

/* Marks what the host library exports. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define WAYSIDE_HOST_API __attribute__((visibility("default")))
#elif defined(wayside_host_EXPORTS)
#define WAYSIDE_HOST_API WAYSIDE_EXPORT
#else
#define WAYSIDE_HOST_API WAYSIDE_IMPORT
#endif

#endif
