#include "feeders.hpp"

namespace wayside::roads {

namespace {

/// The last part of a feeder, which is straight and lies in the junction's plane. Nothing if it does not fit.
std::optional<std::vector<Station>> approach(const Site& site, const Station& junction, Vec2d hub) {
  constexpr int steps = 3;
  const Settings& settings = site.settings();
  const double side = cross(junction.heading, junction.at - hub) > 0 ? 1 : -1;
  const Vec2d heading = right_of(junction.heading) * side;
  std::vector<Station> stations;
  for (int step = steps; step >= 0; --step) {
    const Vec2d at = junction.at - heading * (4 * settings.outer() * step / steps);
    const Station station{at, heading, junction.height, 0, -side * junction.grade};
    const Vec2d around{settings.outer(), settings.outer()};
    const double fill = station.height - site.height(at);
    if (!site.open(at - around, at + around) || fill > settings.max_fill || -fill > settings.max_cut) return {};
    if (!settings.earthworks && !stations.empty() &&
        site.excess(pad_between(stations.back(), station, settings.width, settings)) > 0) {
      return {};
    }
    stations.push_back(station);
  }
  return stations;
}

std::vector<std::size_t> tiles_taken(const Survey& survey, std::size_t home, const Road& road, double outer) {
  const Vec2d around{outer, outer};
  std::vector<std::size_t> taken;
  for (const Station& station : road.stations) {
    for (const Vec2d corner : {around, -around, right_of(around), -right_of(around)}) {
      const std::size_t tile = survey.tiles().nearest(station.at + corner);
      if (tile != home && survey.usable_doors(tile) != 0 && std::ranges::count(taken, tile) == 0) taken.push_back(tile);
    }
  }
  return taken;
}

std::optional<Feeder> best_feeder(const Site& site, const Survey& survey, std::size_t tile, Side side) {
  const TileGrid& tiles = survey.tiles();
  const Station mouth = survey.hub(tile).mouth(side);
  std::optional<Feeder> best;
  for (const std::size_t where : {tile, tiles.has_neighbour(tile, side) ? tiles.neighbour(tile, side) : tile}) {
    constexpr std::size_t tries = 12;
    const auto openings = site.given().openings(where);
    for (std::size_t i = 0; i < openings.size(); i += openings.size() / tries + 1) {
      const auto last = approach(site, site.given().station(openings[i]), mouth.at);
      if (!last || !faces(mouth, last->front().at, side, site.settings())) continue;
      auto road = align(site, mouth, last->front());
      if (!road) continue;
      road->stations.insert(road->stations.end(), last->begin() + 1, last->end());
      const auto taken = tiles_taken(survey, tile, *road, site.settings().outer());
      road->cost += 2 * tiles.size * static_cast<double>(taken.size());
      if (!best || road->cost < best->road.cost) best = {tile, side, *road, openings[i], taken};
    }
  }
  return best;
}

}  // namespace

std::vector<Feeder> find_feeders(v1::IHost& host, const Site& site, const Survey& survey) {
  std::vector<std::vector<Feeder>> by_tile(survey.tiles().count());
  each_tile(host, {"survey", 0.85, 0.85}, survey.tiles(), [&](std::size_t tile) {
    const Doors usable = survey.usable_doors(tile);
    for (Side side = 0; side < sides && usable != 0; ++side) {
      const auto feeder = has(usable, side) ? std::nullopt : best_feeder(site, survey, tile, side);
      if (feeder && (by_tile[tile].empty() || feeder->road.cost < by_tile[tile].front().road.cost)) {
        by_tile[tile] = {*feeder};
      }
    }
  });
  std::vector<Feeder> feeders;
  for (const std::vector<Feeder>& one : by_tile) feeders.insert(feeders.end(), one.begin(), one.end());
  std::ranges::stable_sort(feeders, {}, [](const Feeder& feeder) { return feeder.road.cost; });
  return feeders;
}

bool collide(const Feeder& a, const Feeder& b, const Settings& settings) {
  const double gap = length(a.road.stations.back().at - b.road.stations.back().at);
  if (gap > 6 * settings.tile_size) return false;
  return gap < 8 * settings.outer() ||
         std::ranges::any_of(
             a.road.stations,
             [&](const Station& one) {
               return std::ranges::any_of(b.road.stations, [&](const Station& other) {
                 return length(one.at - other.at) < 3 * settings.outer() + settings.step / 2;
               });
             });
}

}  // namespace wayside::roads
