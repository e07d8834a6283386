// Carries a frame along a line by the least rotation, and keeps it level where it can.
#include "frames.hpp"

namespace wayside::sdk::geometry {
namespace {

constexpr Vec3d vertical{0, 1, 0};
constexpr double longest_mitre = 4;
constexpr double reversal = -1 + 1e-12;  // The cosine of a turn that has no inside.

/// To the right of the first stretch that is not vertical.
Vec3d first_right(std::span<const Passing> ways) {
  for (const Passing& way : ways) {
    const Vec3d tangent = unit(way.in + way.out, vertical);
    if (std::abs(tangent.y) < 1 - 1e-9) return unit(cross(tangent, vertical));
  }
  return {1, 0, 0};
}

/// The least rotation between two tangents never twists, but it would tip the floor a little at each turn on a slope.
/// So the floor is levelled, unless that would itself be a twist, as it is near and after a vertical run.
Vec3d carried(Vec3d right, Vec3d from, Vec3d to) {
  constexpr double steepest = 0.9;   // The sine of 64 degrees.
  constexpr double most_roll = 0.9;  // The cosine of 26 degrees.
  right = right - (from + to) * (dot(right, to) / (1 + dot(from, to)));
  if (std::abs(to.y) < steepest) {
    const Vec3d level = unit(cross(to, vertical));
    if (dot(level, right) > most_roll) return level;
  }
  return unit(right - to * dot(right, to));
}

}  // namespace

bool is_loop(std::span<const Vec3d> line) { return length(line.back() - line.front()) <= same_place; }

std::vector<Passing> passings(std::span<const Vec3d> line) {
  check_line(line);
  std::vector<Passing> ways(line.size());
  std::size_t here = 0;  // The first of the points at the latest place.
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3d way = line[i] - line[here];
    const double size = length(way);
    if (!std::isfinite(size)) refuse("the length of the line is not finite");
    ways[i].in = size > same_place ? way / size : ways[here].in;
    for (; size > same_place && here < i; ++here) ways[here].out = ways[i].in;
  }
  if (here == 0) refuse("the line has no length: all its points are at " + spelled(line.front()));
  const Vec3d into_start = is_loop(line) ? ways.back().in : ways.front().out;
  const Vec3d out_of_end = is_loop(line) ? ways.front().out : ways.back().in;
  for (Passing& way : ways) {
    if (way.in == Vec3d()) way.in = into_start;
    if (way.out == Vec3d()) way.out = out_of_end;
  }
  return ways;
}

std::vector<Transform> frames_through(std::span<const Vec3d> line, std::span<const Passing> ways) {
  std::vector<Transform> frames;
  frames.reserve(line.size());
  Vec3d right = first_right(ways);
  Vec3d before = unit(ways[0].in + ways[0].out);
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto& [in, out] = ways[i];
    const Vec3d tangent = in == out ? in : unit(in + out);
    if (dot(in, out) < reversal || dot(before, tangent) < reversal) {
      refuse("the line turns straight back on itself at " + spelled(line[i]));
    }
    right = carried(right, std::exchange(before, tangent), tangent);
    Transform& frame = frames.emplace_back(Transform{right, cross(right, tangent), -tangent, line[i]});
    if (in == out) continue;
    const Vec3d bend = unit(out - in);
    const double mitre = std::min(1 / dot(in, tangent), longest_mitre) - 1;
    for (Vec3d* axis : {&frame.x, &frame.y}) *axis = *axis + bend * (dot(*axis, bend) * mitre);
  }
  return frames;
}

}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Result<std::vector<Transform>> frames_along(std::span<const Vec3d> line, std::span<const Vec3d> tangents) try {
  std::vector<geometry::Passing> ways = geometry::passings(line);
  if (!tangents.empty() && tangents.size() != line.size()) {
    geometry::refuse("a line of " + std::to_string(line.size()) + " points was given " +
                     std::to_string(tangents.size()) + " tangents");
  }
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    if (!geometry::is_finite(tangents[i])) geometry::refuse("tangent " + std::to_string(i) + " is not finite");
    if (const Vec3d tangent = unit(tangents[i]); tangent != Vec3d()) ways[i] = {tangent, tangent};
  }
  return geometry::frames_through(line, ways);
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
