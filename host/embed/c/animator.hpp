// Making an animator's handle, which a stream does too.
#pragma once

#include <wayside/rig.hpp>

#include "embed/c/boundary.hpp"

namespace wayside::c_api {

/// Sets `made`, and gives the "rig" record. Throws Failure.
Content make_animator(const Rig& rig, std::uint32_t copies, std::uint64_t seed, wayside_animator*& made);

}  // namespace wayside::c_api
