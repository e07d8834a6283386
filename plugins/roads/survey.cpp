#include "survey.hpp"

#include <wayside/sdk/random.hpp>

#include "parallel.hpp"

namespace wayside::roads {

namespace {

constexpr int hub_candidates = 5;
constexpr int door_candidates = 5;
constexpr double most_lean = 0.6;  // The tangent of the angle between a road and the axis of its side.
constexpr double most_skew = 0.2;  // Likewise between one arm of a junction and the mean of all four.

TileGrid fit_tiles(v1::IHost& host, const HeightGrid& grid, double size) {
  const Vec2d extent{(grid.width - 1.0) * grid.cell_x, (grid.height - 1.0) * grid.cell_z};
  const Vec2d tiles{std::floor(extent.x / size + 1e-9), std::floor(extent.y / size + 1e-9)};
  host.check_limit(Limit::placements, static_cast<std::uint64_t>(std::min(tiles.x * tiles.y, 1e18)),
                   "road tiles of " + spell(size) + " m")
      .value();
  return {static_cast<std::size_t>(tiles.x), static_cast<std::size_t>(tiles.y), size,
          Vec2d{grid.origin_x, grid.origin_z} + (extent - tiles * size) / 2.0};
}

Vec2d gradient(const Site& site, Vec2d at, double reach) {
  return Vec2d{site.height(at + Vec2d{reach, 0}) - site.height(at - Vec2d{reach, 0}),
               site.height(at + Vec2d{0, reach}) - site.height(at - Vec2d{0, reach})} /
         (2 * reach);
}

/// Half the side of the box around a road's end.
double end_room(const Settings& settings) { return 1.1 * settings.outer(); }

/// The flattest of a few random places.
Vec2d choose_hub(const Site& site, const TileGrid& tiles, std::size_t tile) {
  const Settings& settings = site.settings();
  const double room = tiles.size / 2 - settings.corner_radius - 2.8 * settings.outer();
  const double range = settings.centered_junctions ? 0 : settings.jitter * std::clamp(room, 0.0, 0.3 * tiles.size);
  const Vec2d around = Vec2d{1, 1} * (settings.outer() + settings.corner_radius);
  sdk::Random random(sdk::hash_position(settings.seed, tile));
  Vec2d best = tiles.center(tile);
  double least = Box::unbounded;
  for (int i = 0; i < hub_candidates; ++i) {
    const Vec2d at = tiles.center(tile) + Vec2d{random.uniform(-range, range), random.uniform(-range, range)};
    const double slope = length(gradient(site, at, 2 * settings.width));
    if (slope < least && site.dry(at - around, at + around)) {
      least = slope;
      best = at;
    }
  }
  return best;
}

double lean(Vec2d way, Side side) {
  return std::clamp(cross(outwards[side], way) / std::max(dot(outwards[side], way), 1e-3), -most_lean, most_lean);
}

Vec2d leaning(Side side, double tangent) { return unit(outwards[side] + right_of(outwards[side]) * tangent); }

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

/// A door as near to the ground as the climb between the two mouths allows.
Station level_door(const Site& site, Vec2d at, Vec2d heading, const Station& behind, const Station& ahead) {
  const Settings& settings = site.settings();
  const double before = length(at - behind.at);
  const double after = length(ahead.at - at);
  const double near = std::min(before, after) / 4;
  const double limit = 0.98 * settings.max_grade;
  const double mean = std::clamp((ahead.height - behind.height) / (before + after), -limit, limit);
  const double local = (site.height(at + heading * near) - site.height(at - heading * near)) / (2 * near);
  const double slack = 1 - std::abs(mean) / limit;
  Station door{at, heading, 0, mean + (std::clamp(local, -limit, limit) - mean) * slack * 0.6};

  const double steady = behind.height + (ahead.height - behind.height) * before / (before + after);
  const double play = 0.7 * slack * limit * std::min(before, after);
  door.height = std::clamp(site.mean_height(at, heading * near) + settings.clearance, steady - play, steady + play);
  if (!settings.earthworks) {
    const double kerb = door.height - settings.camber * settings.width / 2 - 2 * settings.clearance;
    door.height += std::max(0.0, site.excess({at, heading, {near, settings.outer()}, kerb, {door.grade, 0}}));
  }
  return door;
}

/// Whether a door is far enough ahead of a mouth for the road to stay clear of the tile's other roads.
bool faces(const Station& mouth, Vec2d door, Side side, const Settings& settings) {
  const Vec2d way = door - mouth.at;
  return dot(way, outwards[side]) > std::max(settings.width / 4, 0.6 * std::abs(cross(way, outwards[side])));
}

}  // namespace

Survey::Survey(v1::IHost& host, const Site& site)
    : tiles_(fit_tiles(host, site.ground().grid(), site.settings().tile_size)),
      hubs_(tiles_.count()),
      links_(tiles_.count()) {
  const auto each_tile = [&](const Stage& stage, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t batch = 16;
    in_parallel(host, stage, (tiles_.count() + batch - 1) / batch, [&](std::size_t i) {
      for (std::size_t tile = i * batch; tile < std::min((i + 1) * batch, tiles_.count()); ++tile) work(tile);
    });
  };
  each_tile({"survey", 0, 0.01}, [&](std::size_t tile) { hubs_[tile].at = choose_hub(site, tiles_, tile); });
  pin_hubs(site);
  each_tile({"survey", 0.01, 0.02}, [&](std::size_t tile) {
    std::array<double, sides> leans{};
    for (Side side = 0; side < sides; ++side) {
      if (!tiles_.has_neighbour(tile, side)) continue;
      leans[side] = lean(hubs_[tiles_.neighbour(tile, side)].at - hubs_[tile].at, side);
    }
    aim_arms(hubs_[tile], leans, site.settings());
    level_hub(hubs_[tile], site);
  });
  each_tile({"survey", 0.02, 0.25},
            [&](std::size_t tile) { links_[tile] = {find_link(site, tile, 1), find_link(site, tile, 2)}; });
}

Doors Survey::usable_doors(std::size_t tile) const {
  Doors doors = 0;
  for (Side side = 0; side < sides; ++side) {
    if (tiles_.has_neighbour(tile, side) && cost(tile, side) < Box::unbounded) doors |= door(side);
  }
  return doors;
}

// A hub may stand anywhere in its tile, so long as it keeps clear of the terrain's edge and of the next tiles' roads.
// Those come near the border only in small tiles, or when they are pinned too.
void Survey::pin_hubs(const Site& site) {
  const Settings& settings = site.settings();
  const HeightGrid& grid = site.ground().grid();
  const double room = end_room(settings);
  for (const Vec2d point : settings.connect) {
    const std::size_t tile = tiles_.nearest(point);
    if (hubs_[tile].pinned) continue;
    Vec2d at{std::clamp(point.x, grid.origin_x + room, grid.x(grid.width - 1.0) - room),
             std::clamp(point.y, grid.origin_z + room, grid.z(grid.height - 1.0) - room)};
    const bool crowded = std::any_of(settings.connect.begin(), settings.connect.end(), [&](Vec2d other) {
      return length(other - point) < tiles_.size && tiles_.nearest(other) != tile;
    });
    for (Side side = 0; side < sides && (crowded || tiles_.size < 16 * settings.outer()); ++side) {
      const double beyond = dot(at - tiles_.center(tile), outwards[side]) - (tiles_.size / 2 - room);
      if (beyond > 0 && tiles_.has_neighbour(tile, side)) at = at - outwards[side] * beyond;
    }
    hubs_[tile].at = at;
    hubs_[tile].pinned = true;
  }
}

Survey::Link Survey::find_link(const Site& site, std::size_t tile, Side side) const {
  if (!tiles_.has_neighbour(tile, side)) return {};
  const Hub& here = hubs_[tile];
  const Hub& there = hubs_[tiles_.neighbour(tile, side)];
  if (!here.usable || !there.usable) return {};
  const Settings& settings = site.settings();
  const Station behind = here.mouth(side);
  const Station ahead = there.mouth(opposite(side));
  const Vec2d heading = leaning(side, lean(there.at - here.at, side));
  const Vec2d middle = tiles_.center(tile) + outwards[side] * (tiles_.size / 2);
  const Vec2d along = right_of(outwards[side]);
  const double range = settings.jitter * std::clamp(tiles_.size / 2 - 2.6 * settings.outer(), 0.0, 0.38 * tiles_.size);

  // One random place in each part of the side, and the cheapest wins, so roads go round what they can.
  sdk::Random random(sdk::hash_position(settings.seed, tile, side));
  const double straight = dot(here.at - middle, along) +
                          dot(middle - here.at, outwards[side]) * dot(heading, along) / dot(heading, outwards[side]);
  const int candidates = range > 0 ? door_candidates : 0;
  Link best;
  for (int i = 0; i <= candidates; ++i) {
    const double offset = i < candidates ? range * (2 * (i + random.uniform()) / candidates - 1)
                                         : std::clamp(straight + range * random.uniform(-0.2, 0.2), -range, range);
    const Vec2d at = middle + along * offset;
    const double shortest = length(at - behind.at) + length(ahead.at - at);
    const bool worth_trying = shortest + here.setback + there.setback < best.cost &&
                              faces(behind, at, side, settings) && faces(ahead, at, opposite(side), settings);
    if (!worth_trying) continue;
    const Station door = level_door(site, at, heading, behind, ahead);
    if (std::isnan(door.height + door.grade)) continue;
    const auto first = align(site, behind, door);
    const auto second = first ? align(site, ahead, door.reversed()) : std::nullopt;
    if (!second) continue;
    const double cost = first->cost + second->cost + here.setback + there.setback;
    if (cost < best.cost) best = {door, cost};
  }
  return best;
}

}  // namespace wayside::roads
