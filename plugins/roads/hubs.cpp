#include "hubs.hpp"

#include <wayside/sdk/random.hpp>

namespace wayside::roads {

namespace {

constexpr int candidates = 10;
constexpr int rounds = 4;
constexpr double most_skew = 0.2;  // The tangent of the angle between one arm of a junction and the mean of all four.

Vec2d gradient(const Site& site, Vec2d at, double reach) {
  return Vec2d{site.height(at + Vec2d{reach, 0}) - site.height(at - Vec2d{reach, 0}),
               site.height(at + Vec2d{0, reach}) - site.height(at - Vec2d{0, reach})} /
         (2 * reach);
}

/// About how much a road can climb between two hubs, given their level ground and its vertical curves.
double possible_climb(const Hub& a, const Hub& b, const Settings& settings) {
  return settings.max_grade * std::max(0.0, 0.85 * length(b.at - a.at) - settings.width - settings.corner_radius);
}

/// Lower is better. A neighbour that is far out of reach counts no more than one that is just so, so that a hub on a
/// hillside lines up with those along the contour, and does not settle between those above and below.
double awkwardness(const Site& site, const TileGrid& tiles, std::span<const Hub> hubs, std::size_t tile,
                   const Hub& hub) {
  const Settings& settings = site.settings();
  double sum = length(gradient(site, hub.at, 2 * settings.width));
  for (Side side = 0; side < sides; ++side) {
    if (!tiles.has_neighbour(tile, side)) continue;
    const Hub& other = hubs[tiles.neighbour(tile, side)];
    const double share = std::abs(other.height - hub.height) / (possible_climb(hub, other, settings) + 1e-3);
    if (!std::isnan(share)) sum += std::clamp((share - 0.7) / 0.7, 0.0, 1.0);
  }
  return sum;
}

/// Moves a hub to the best of a few random places.
void improve_place(const Site& site, const TileGrid& tiles, std::span<Hub> hubs, std::size_t tile, int round) {
  const Settings& settings = site.settings();
  const double room = tiles.size / 2 - settings.corner_radius - 2.8 * settings.outer();
  const double range = settings.centered_junctions ? 0 : settings.jitter * std::clamp(room, 0.0, 0.36 * tiles.size);
  Hub& hub = hubs[tile];
  if (hub.pinned || range == 0) return;
  const Vec2d around = Vec2d{1, 1} * (settings.width + settings.outer() + settings.corner_radius);
  sdk::Random random(sdk::hash_position(settings.seed, tile, -1, round));
  double least = hub.dry ? awkwardness(site, tiles, hubs, tile, hub) : Box::unbounded;
  for (int i = 0; i < candidates; ++i) {
    Hub other{.at = tiles.center(tile) + Vec2d{random.uniform(-range, range), random.uniform(-range, range)}};
    other.height = site.height(other.at);
    // A move must gain something, or on level ground every hub would seek the same sort of place.
    const double found = awkwardness(site, tiles, hubs, tile, other);
    other.dry = found < least - 0.02 && site.dry(other.at - around, other.at + around);
    if (!other.dry) continue;
    least = found;
    hub = other;
  }
}

/// Cuts or fills a hub towards the neighbours that this can bring within reach.
void improve_height(const Site& site, const TileGrid& tiles, std::span<Hub> hubs, std::size_t tile, double natural) {
  const Settings& settings = site.settings();
  Hub& hub = hubs[tile];
  if (!hub.usable) return;
  constexpr double share = 0.7;  // The rest of the depth is left to the roads.
  const double lowest = settings.earthworks ? natural - share * settings.max_cut : natural;
  const double highest = std::max(natural, site.height(hub.at) + settings.clearance + share * settings.max_fill);
  double up = 0;
  double down = 0;
  for (Side side = 0; side < sides; ++side) {
    if (!tiles.has_neighbour(tile, side)) continue;
    const Hub& other = hubs[tiles.neighbour(tile, side)];
    if (!other.usable) continue;
    // The vertical curves at the two mouths carry their grades on for a little way.
    const Station from = hub.mouth(side);
    const Station to = other.mouth(opposite(side));
    const double run = length(to.at - from.at);
    const double span = run / 2 / static_cast<double>(segments_for(run / 2, settings));
    const double climb = to.height - from.height + (to.grade - from.grade) * span / 2;
    const double excess = std::abs(climb) - 0.8 * settings.max_grade * (run - span);
    if (excess > highest - lowest) continue;
    double& pull = climb > 0 ? up : down;
    pull = std::max(pull, excess);
  }
  hub.height = std::clamp(hub.height + 0.6 * (up - down), lowest, highest);
}

/// Turns the arms towards the neighbours, and sets the roads back far enough for the corners between them.
void aim_arms(Hub& hub, const std::array<double, sides>& leans, const Settings& settings) {
  const double mean = (leans[0] + leans[1] + leans[2] + leans[3]) / sides;
  const double skew = most_skew * std::min(1.0, settings.tile_size / (16 * settings.outer()));
  for (Side side = 0; side < sides; ++side) {
    hub.arms[side] = leaning(side, std::clamp(leans[side], mean - skew, mean + skew));
  }
  for (Side side = 0; side < sides; ++side) {
    const Vec2d next = hub.arms[(side + 1) % sides];
    const double half_angle_cotangent = (1 + dot(hub.arms[side], next)) / cross(hub.arms[side], next);
    hub.setback = std::max(hub.setback, (settings.width / 2 + settings.corner_radius) * half_angle_cotangent);
  }
}

void level_hub(Hub& hub, const Site& site) {
  const Settings& settings = site.settings();
  const double radius = length(Vec2d{hub.setback, settings.outer()});
  // A hub on a point may be too near the terrain's edge for some arms. Those have no door, and are never built.
  const HeightGrid& grid = site.ground().grid();
  const double inset = hub.pinned ? 1e-6 : -Box::unbounded;
  hub.dry =
      site.dry({std::max(hub.at.x - radius, grid.origin_x + inset), std::max(hub.at.y - radius, grid.origin_z + inset)},
               {std::min(hub.at.x + radius, grid.x(grid.width - 1.0) - inset),
                std::min(hub.at.y + radius, grid.z(grid.height - 1.0) - inset)});
  if (!hub.dry) return;

  const Vec2d slope = gradient(site, hub.at, hub.setback);
  const double most_tilt = 0.6 * settings.max_grade;
  hub.tilt = length(slope) > most_tilt ? unit(slope) * most_tilt : slope;
  const double ground = site.height(hub.at) + settings.clearance;
  hub.height = ground;
  if (!settings.earthworks) {
    const double kerb = hub.height - settings.camber * settings.width / 2 - settings.clearance;
    hub.height += site.excess({hub.at, {1, 0}, {radius, radius}, kerb, hub.tilt}) + settings.clearance;
  }
  hub.usable = hub.height - ground <= settings.max_fill;
}

// A hub may stand anywhere in its tile, so long as it keeps clear of the terrain's edge and of the next tiles' roads.
// Those come near the border only in small tiles, or when they are pinned too.
void pin_hubs(const Site& site, const TileGrid& tiles, std::span<Hub> hubs) {
  const Settings& settings = site.settings();
  const HeightGrid& grid = site.ground().grid();
  const double room = 1.1 * settings.outer();
  for (const Vec2d point : settings.connect) {
    const std::size_t tile = tiles.nearest(point);
    if (hubs[tile].pinned) continue;
    Vec2d at{std::clamp(point.x, grid.origin_x + room, grid.x(grid.width - 1.0) - room),
             std::clamp(point.y, grid.origin_z + room, grid.z(grid.height - 1.0) - room)};
    const bool crowded = std::any_of(settings.connect.begin(), settings.connect.end(), [&](Vec2d other) {
      return length(other - point) < tiles.size && tiles.nearest(other) != tile;
    });
    for (Side side = 0; side < sides && (crowded || tiles.size < 16 * settings.outer()); ++side) {
      const double beyond = dot(at - tiles.center(tile), outwards[side]) - (tiles.size / 2 - room);
      if (beyond > 0 && tiles.has_neighbour(tile, side)) at = at - outwards[side] * beyond;
    }
    hubs[tile].at = at;
    hubs[tile].pinned = true;
  }
}

}  // namespace

std::vector<Hub> place_hubs(v1::IHost& host, const Site& site, const TileGrid& tiles) {
  constexpr Stage stage{"survey", 0, 0};
  std::vector<Hub> hubs(tiles.count());
  // Tiles take turns like the squares of a chessboard, so no hub changes while a neighbour reads it.
  const auto in_turns = [&](const std::function<void(std::size_t)>& work) {
    for (const std::size_t color : {0U, 1U}) {
      each_tile(host, stage, tiles, [&](std::size_t tile) {
        if ((tile / tiles.columns + tile % tiles.columns) % 2 == color) work(tile);
      });
    }
  };

  for (std::size_t tile = 0; tile < hubs.size(); ++tile) hubs[tile].at = tiles.center(tile);
  pin_hubs(site, tiles, hubs);
  for (Hub& hub : hubs) hub.height = site.height(hub.at);
  for (int round = 0; round < rounds; ++round) {
    in_turns([&](std::size_t tile) { improve_place(site, tiles, hubs, tile, round); });
  }

  std::vector<double> natural(hubs.size());
  each_tile(host, stage, tiles, [&](std::size_t tile) {
    std::array<double, sides> leans{};
    for (Side side = 0; side < sides; ++side) {
      if (tiles.has_neighbour(tile, side))
        leans[side] = lean(hubs[tiles.neighbour(tile, side)].at - hubs[tile].at, side);
    }
    aim_arms(hubs[tile], leans, site.settings());
    level_hub(hubs[tile], site);
    natural[tile] = hubs[tile].height;
  });
  for (int round = 0; round < rounds; ++round) {
    in_turns([&](std::size_t tile) { improve_height(site, tiles, hubs, tile, natural[tile]); });
  }
  return hubs;
}

}  // namespace wayside::roads
