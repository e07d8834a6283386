#include "profile.hpp"

#include <wayside/sdk/geometry.hpp>

namespace wayside::tube {
namespace {

constexpr std::size_t most_corners = 256;

[[noreturn]] void reject_profile(std::string_view problem) {
  throw Failure({Status::invalid, std::string("parameter 'profile' ").append(problem)});
}

}  // namespace

Profile::Profile(std::vector<Vec2d> outline) : corners(std::move(outline)), depth(-Box::unbounded) {
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  if (corners.size() < 3 || corners.size() > most_corners) reject_profile("must have from 3 to 256 different points");
  if (const auto cap = sdk::triangulate({corners}); !cap) {
    reject_profile("must list the corners of an area in order, but " + cap.error().message);
  }
  for (const Vec2d corner : corners) {
    half_width = std::max(half_width, std::abs(corner.x));
    half_height = std::max(half_height, std::abs(corner.y));
    depth = std::max(depth, -corner.y);
    radius = std::max(radius, length(corner));
  }
}

}  // namespace wayside::tube
