#include "survey.hpp"

#include <wayside/sdk/random.hpp>

namespace wayside::roads {

namespace {

constexpr int door_candidates = 5;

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

  // The heights at which a straight road from a mouth can arrive, after the vertical curves at its two ends.
  const auto within_reach = [&](const Station& mouth, double run, double grade) {
    const double span = run / static_cast<double>(segments_for(run, settings));
    const double middle = mouth.height + (mouth.grade + grade) * span / 2;
    return std::pair(middle - limit * (run - span), middle + limit * (run - span));
  };
  const auto [low_behind, high_behind] = within_reach(behind, before, door.grade);
  const auto [low_ahead, high_ahead] = within_reach(ahead, after, -door.grade);
  const double low = std::max(low_behind, low_ahead);
  const double high = std::min(high_behind, high_ahead);
  const double middle = (low + high) / 2;
  const double play = 0.4 * std::max(high - low, 0.0);
  door.height = std::clamp(site.mean_height(at, heading * near) + settings.clearance, middle - play, middle + play);
  if (!settings.earthworks) {
    const double kerb = door.height - settings.camber * settings.width / 2 - 2 * settings.clearance;
    door.height += std::max(0.0, site.excess({at, heading, {near, settings.outer()}, kerb, {door.grade, 0}}));
  }
  return door;
}

}  // namespace

bool faces(const Station& mouth, Vec2d door, Side side, const Settings& settings) {
  const Vec2d way = door - mouth.at;
  return dot(way, outwards[side]) > std::max(settings.width / 4, 0.6 * std::abs(cross(way, outwards[side])));
}

TileGrid fit_tiles(v1::IHost& host, const HeightGrid& grid, double size) {
  const Vec2d extent{(grid.width - 1.0) * grid.cell_x, (grid.height - 1.0) * grid.cell_z};
  const Vec2d tiles{std::floor(extent.x / size + 1e-9), std::floor(extent.y / size + 1e-9)};
  host.check_limit(Limit::placements, static_cast<std::uint64_t>(std::min(tiles.x * tiles.y, 1e18)),
                   "road tiles of " + spell(size) + " m")
      .value();
  return {static_cast<std::size_t>(tiles.x), static_cast<std::size_t>(tiles.y), size,
          Vec2d{grid.origin_x, grid.origin_z} + (extent - tiles * size) / 2.0};
}

Survey::Survey(v1::IHost& host, const Site& site, const TileGrid& tiles)
    : tiles_(tiles), hubs_(place_hubs(host, site, tiles_)), links_(tiles_.count()) {
  each_tile(host, {"survey", 0.05, 0.85}, tiles_,
            [&](std::size_t tile) { links_[tile] = {find_link(site, tile, 1), find_link(site, tile, 2)}; });
}

Doors Survey::usable_doors(std::size_t tile) const {
  Doors doors = 0;
  for (Side side = 0; side < sides; ++side) {
    if (tiles_.has_neighbour(tile, side) && cost(tile, side) < Box::unbounded) doors |= door(side);
  }
  return doors;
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
