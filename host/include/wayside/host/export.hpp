#pragma once

/// Marks what the host library exports.
#define WAYSIDE_HOST_API __attribute__((visibility("default")))
