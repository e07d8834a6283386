// Where the land is. Made-up land lies far from the seams between scattered centres, on a plane that noise has warped.
#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

#include "stages.hpp"

namespace wayside::territories {

namespace {

/// Each is the loneliest of a few random points, which spreads them without making a pattern.
std::vector<Vec2d> scatter(sdk::Random& random, Vec2d size, std::size_t count) {
  std::vector<Vec2d> points;
  while (points.size() < count) {
    Vec2d best;
    double most_room = -1;
    for (int attempt = 0; attempt < 6; ++attempt) {
      const Vec2d point{random.uniform(0.08, 0.92) * size.x, random.uniform(0.12, 0.88) * size.y};
      double room = Box::unbounded;
      for (const Vec2d other : points) room = std::min(room, length(point - other));
      if (room > most_room) best = point;
      most_room = std::max(most_room, room);
    }
    points.push_back(best);
  }
  return points;
}

/// How far inland each place is. It measures in spacings of the centres, so a map's shapes do not depend on its size.
class Inland {
 public:
  Inland(const MapGrid& grid, std::size_t clusters, std::uint64_t seed)
      : spacing_(std::sqrt(static_cast<double>(grid.size()) / static_cast<double>(clusters))),
        size_{grid.width / spacing_, grid.height / spacing_} {
    sdk::Random random(seed);
    centers_ = scatter(random, size_, clusters);
    salts_ = {random.bits(), random.bits(), random.bits()};
  }

  /// Quickest for a cell beside the one before.
  [[nodiscard]] double at(std::uint32_t column, std::uint32_t row) {
    const Vec2d point{(column + 0.5) / spacing_, (row + 0.5) / spacing_};
    const auto noise = [&](std::size_t salt, double frequency, int octaves) {
      return sdk::fractal_noise(salts_[salt], point.x * frequency, point.y * frequency, {octaves, 2, 0.55});
    };
    const Vec2d warped = point + Vec2d{noise(0, 1.6, 2), noise(1, 1.6, 2)} * 0.4;
    if (dot(warped - anchor_, warped - anchor_) > leash * leash) move_anchor(warped);
    const auto [nearest, second] = two_nearest(warped, near_);
    const double seam = std::min((std::sqrt(second) - std::sqrt(nearest)) / 2, 0.25);
    const double rim = std::min({point.x, size_.x - point.x, point.y, size_.y - point.y});
    const double shelf = std::max(0.22 - rim, 0.0);
    return seam - 0.25 * std::sqrt(nearest) - 9 * shelf * shelf + 0.36 * noise(2, 3.5, 5);
  }

 private:
  static constexpr double leash = 0.5;

  /// The squares of the distances.
  static std::pair<double, double> two_nearest(Vec2d point, std::span<const Vec2d> centers) {
    double nearest = Box::unbounded;
    double second = Box::unbounded;
    for (const Vec2d center : centers) {
      const double squared = dot(point - center, point - center);
      second = std::min(second, std::max(nearest, squared));
      nearest = std::min(nearest, squared);
    }
    return {nearest, second};
  }

  void move_anchor(Vec2d to) {
    anchor_ = to;
    const double reach = std::sqrt(two_nearest(to, centers_).second) + 2.01 * leash;
    near_.clear();
    std::copy_if(centers_.begin(), centers_.end(), std::back_inserter(near_),
                 [&](Vec2d center) { return dot(center - to, center - to) <= reach * reach; });
  }

  double spacing_;  // In cells.
  Vec2d size_;
  std::vector<Vec2d> centers_;
  Vec2d anchor_{Box::unbounded, 0};
  std::vector<Vec2d> near_;  // The centres that can be among the two nearest to a point within `leash` of the anchor.
  std::array<std::uint64_t, 3> salts_{};
};

}  // namespace

TerritoryMapData invent_land(v1::IHost& host, const Parameters& parameters) {
  const MapGrid grid{static_cast<std::uint32_t>(parameters.integer("width")),
                     static_cast<std::uint32_t>(parameters.integer("height"))};
  host.check_limit(Limit::samples, grid.size(), "cells").value();
  Inland inland(grid, static_cast<std::size_t>(parameters.integer("clusters")),
                static_cast<std::uint64_t>(parameters.integer("seed")));
  std::vector<float> scores;
  scores.reserve(grid.size());
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    host.progress(0.6 * row / grid.height, "land").value();
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      scores.push_back(static_cast<float>(inland.at(column, row)));
    }
  }

  TerritoryMapData map{grid, std::vector(grid.size(), water), {}};
  const auto land =
      static_cast<std::ptrdiff_t>(std::ceil(parameters.number("land") * static_cast<double>(grid.size())));
  if (land == 0) return map;
  std::vector<float> ranked = scores;
  std::nth_element(ranked.begin(), ranked.end() - land, ranked.end());
  const float coast = *(ranked.end() - land);
  std::transform(scores.begin(), scores.end(), map.cells.begin(),
                 [&](float score) { return score >= coast ? 0 : water; });
  return map;
}

TerritoryMapData land_of(const Heightfield& terrain, double sea_level) {
  const HeightGrid& grid = terrain.grid();
  TerritoryMapData map{
      {grid.width, grid.height, {grid.cell_x, grid.cell_z}, {grid.origin_x, 0, grid.origin_z}}, {}, {}};
  map.cells.reserve(grid.size());
  for (const float height : terrain.heights()) map.cells.push_back(height > sea_level ? 0 : water);
  return map;
}

}  // namespace wayside::territories
