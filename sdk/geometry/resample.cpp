// Spaces points along a line.
#include "checks.hpp"

namespace wayside::sdk::geometry {
namespace {

/// At least 1. A length that is a whole number of spacings, but for rounding, takes that number.
double steps_for(double size, double spacing) { return std::max(1.0, std::ceil(size / spacing - 1e-9)); }

/// The line's length.
double check_spacing(std::span<const Vec3d> line, double spacing) {
  constexpr double most_steps = 50'000'000;
  check_line(line);
  check_positive(spacing, "the spacing");
  double total = 0;
  for (std::size_t i = 1; i < line.size(); ++i) total += length(line[i] - line[i - 1]);
  if (total / spacing > most_steps) {
    refuse("a spacing of " + spelled(spacing) + " m gives over 50,000,000 points on a line of " + spelled(total) +
           " m");
  }
  return total;
}

}  // namespace
}  // namespace wayside::sdk::geometry

namespace wayside::sdk {

Result<std::vector<Vec3d>> resample(std::span<const Vec3d> line, double spacing) try {
  const double total = geometry::check_spacing(line, spacing);
  const double steps = geometry::steps_for(total, spacing);
  std::vector<Vec3d> points{line.front()};
  const auto next = [&] { return total * (static_cast<double>(points.size()) / steps); };
  double start = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3d way = line[i] - line[i - 1];
    const double size = length(way);
    while (next() < start + size) points.push_back(line[i - 1] + way * ((next() - start) / size));
    start += size;
  }
  points.push_back(line.back());
  return points;
} catch (const Failure& failure) {
  return failure.error();
}

Result<std::vector<Vec3d>> subdivide(std::span<const Vec3d> line, double spacing) try {
  geometry::check_spacing(line, spacing);
  std::vector<Vec3d> points{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec3d way = line[i] - line[i - 1];
    const auto steps = static_cast<std::uint32_t>(geometry::steps_for(length(way), spacing));
    for (std::uint32_t k = 1; k < steps; ++k) points.push_back(line[i - 1] + way * (static_cast<double>(k) / steps));
    points.push_back(line[i]);
  }
  return points;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
