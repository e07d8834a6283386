// How a line passes through its points.
#pragma once

#include "checks.hpp"

namespace wayside::sdk::geometry {

/// Points that are nearer than this, in metres, are one point: the direction between them is only rounding.
constexpr double same_place = 1e-8;

/// Directions of length 1. They are the same at the ends of a line that is no loop.
struct Passing {
  Vec3d in, out;
};

bool is_loop(std::span<const Vec3d> line);
/// One for each point. Throws Failure for a line that is unsound or has no length.
std::vector<Passing> passings(std::span<const Vec3d> line);
/// As frames_along. Throws Failure.
std::vector<Transform> frames_through(std::span<const Vec3d> line, std::span<const Passing> ways);

}  // namespace wayside::sdk::geometry
