/* The whole C ABI. */
#ifndef WAYSIDE_WAYSIDE_H
#define WAYSIDE_WAYSIDE_H

#include <wayside/c/archive.h>
#include <wayside/c/exporter.h>
#include <wayside/c/generator.h>
#include <wayside/c/host.h>
#include <wayside/c/loader.h>
#include <wayside/c/plugin.h>
#include <wayside/c/session.h>

#endif
