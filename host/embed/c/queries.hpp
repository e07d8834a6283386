// The answers about a railway that a follower and its signals give too. Each throws Failure.
#pragma once

#include <wayside/railway.hpp>

#include "embed/c/boundary.hpp"

namespace wayside::c_api {

/// Gives "railway.points", from a point of the rail for each track position.
Content seal_points(const Rail& rail, std::span<const double> positions, std::span<const TrackPoint> points);

/// The argument `blocked`, whose sections must exist.
std::span<const std::uint32_t> read_blocked(const Railway& railway, const std::uint32_t* blocked, std::uint64_t count);
/// Gives "railway.aspects".
Content seal_aspects(const Railway& railway, std::span<const std::uint32_t> aspects);

}  // namespace wayside::c_api
