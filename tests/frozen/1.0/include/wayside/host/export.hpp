// What the host library exports, and how the structs that cross into it can grow.
#pragma once

#include <memory>

/// Marks what the host library exports.
#define WAYSIDE_HOST_API __attribute__((visibility("default")))

namespace wayside::detail {

struct LaterSettings;

/// A struct that a built program hands to the library, or takes from it, never gains a field. What later versions add
/// is kept in this, and reached through functions.
using Later = std::shared_ptr<const LaterSettings>;

}  // namespace wayside::detail
