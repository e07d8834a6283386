// How the structs that cross into the host library can grow.
#pragma once

#include <memory>

#include <wayside/c/export.h>

namespace wayside::detail {

struct LaterSettings;

/// A struct that a built program hands to the library, or takes from it, never gains a field. What later versions add
/// is kept in this, and reached through functions.
using Later = std::shared_ptr<const LaterSettings>;

}  // namespace wayside::detail
