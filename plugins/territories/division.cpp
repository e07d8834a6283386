// Dividing land: territories grow from scattered capitals, over ground that noise makes quick or slow to cross.
#include <queue>

#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

#include "stages.hpp"

namespace wayside::territories {

namespace {

constexpr std::uint32_t unclaimed = water - 1;

Vec2d place_of(const MapGrid& grid, std::size_t cell) {
  const std::size_t row = cell / grid.width;
  return {static_cast<double>(cell % grid.width), static_cast<double>(row)};
}

/// The cells of each land mass, in reading order.
std::vector<std::vector<std::size_t>> land_masses(v1::IHost& host, const TerritoryMapData& map) {
  const std::vector<std::uint32_t> pieces = number_pieces(host, map);
  std::vector<std::vector<std::size_t>> masses;
  for (std::size_t cell = 0; cell < pieces.size(); ++cell) {
    if (pieces[cell] == masses.size()) masses.emplace_back();
    if (pieces[cell] != water) masses[pieces[cell]].push_back(cell);
  }
  return masses;
}

/// How many of `count` territories each mass gets, by Adams's method, which favours the small. A mass under a tenth of
/// a territory's mean area gets one only once the others' territories are that small too.
std::vector<std::size_t> apportion(const std::vector<std::vector<std::size_t>>& masses, std::size_t count) {
  std::vector<std::size_t> shares(masses.size());
  std::priority_queue<std::pair<double, std::size_t>> claims;
  const auto claim = [&](std::size_t mass) {
    if (shares[mass] == masses[mass].size()) return;
    claims.emplace(static_cast<double>(masses[mass].size()) / (static_cast<double>(shares[mass]) + 0.1), mass);
  };
  for (std::size_t mass = 0; mass < masses.size(); ++mass) claim(mass);
  for (; count > 0 && !claims.empty(); --count) {
    const std::size_t mass = claims.top().second;
    claims.pop();
    ++shares[mass];
    claim(mass);
  }
  return shares;
}

/// Moves `count` well spread cells to the front: each is the loneliest of a few that are drawn at random.
void choose_capitals(const MapGrid& grid, std::vector<std::size_t>& cells, std::size_t count, sdk::Random& random) {
  std::vector<Vec2d> capitals;
  for (std::size_t chosen = 0; chosen < count; ++chosen) {
    double most_room = -1;
    for (int attempt = 0; attempt < 8; ++attempt) {
      std::size_t& drawn = cells[chosen + random.below(cells.size() - chosen)];
      const Vec2d place = place_of(grid, drawn);
      double room = Box::unbounded;
      for (const Vec2d capital : capitals) room = std::min(room, dot(place - capital, place - capital));
      if (room > most_room) std::swap(drawn, cells[chosen]);
      most_room = std::max(most_room, room);
    }
    capitals.push_back(place_of(grid, cells[chosen]));
  }
}

/// Gives each unclaimed cell that a capital can reach by land to the one that gets there first.
void grow(v1::IHost& host, TerritoryMapData& map, std::span<const std::size_t> capitals, double span,
          std::uint64_t seed) {
  using Arrival = std::pair<double, std::size_t>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> front;
  for (const std::size_t capital : capitals) front.emplace(0, capital);
  for (std::size_t done = 0; !front.empty(); ++done) {
    if (done % 65536 == 0) host.check_cancelled().value();
    const Arrival arrival = front.top();
    front.pop();
    for_each_side(map.grid, arrival.second, [&](std::size_t side) {
      if (map.cells[side] != unclaimed) return;
      map.cells[side] = map.cells[arrival.second];
      // Territories meet on the slow ridges where the noise is 0. The jitter rounds off the grid's diamonds.
      const Vec2d place = place_of(map.grid, side) * (1.6 / span);
      const double ridge = 1 / (0.04 + std::abs(sdk::fractal_noise(seed, place.x, place.y, {3, 2, 0.5})));
      front.emplace(arrival.first + ridge * (0.2 + sdk::unit_interval(sdk::hash_position(seed, side))), side);
    });
  }
}

/// Gives each island that has no capital, whole, to the territory nearest to it.
void annex_islands(v1::IHost& host, TerritoryMapData& map, const std::vector<std::vector<std::size_t>>& masses) {
  if (std::find(map.cells.begin(), map.cells.end(), unclaimed) == map.cells.end()) return;
  std::vector<std::uint32_t> nearest = map.cells;
  std::vector<std::uint32_t> distance(map.cells.size());
  std::queue<std::size_t> front;
  for (std::size_t cell = 0; cell < nearest.size(); ++cell) {
    if (nearest[cell] < unclaimed) front.push(cell);
  }
  for (std::size_t done = 0; !front.empty(); front.pop(), ++done) {
    if (done % 65536 == 0) host.check_cancelled().value();
    const std::size_t cell = front.front();
    for_each_side(map.grid, cell, [&](std::size_t side) {
      if (nearest[side] < unclaimed) return;
      nearest[side] = nearest[cell];
      distance[side] = distance[cell] + 1;
      front.push(side);
    });
  }
  for (const auto& mass : masses) {
    if (map.cells[mass.front()] != unclaimed) continue;
    const std::size_t closest = *std::min_element(
        mass.begin(), mass.end(), [&](std::size_t a, std::size_t b) { return distance[a] < distance[b]; });
    for (const std::size_t cell : mass) map.cells[cell] = nearest[closest];
  }
}

}  // namespace

void divide_land(v1::IHost& host, TerritoryMapData& map, std::size_t count, std::uint64_t seed, Islets islets) {
  host.progress(0.6, "territories").value();
  auto masses = land_masses(host, map);
  const std::vector<std::size_t> shares = apportion(masses, count);
  std::replace(map.cells.begin(), map.cells.end(), 0U, unclaimed);

  sdk::Random random(sdk::hash_position(seed));
  std::vector<std::size_t> capitals;
  std::size_t area = 0;
  for (std::size_t mass = 0; mass < masses.size(); ++mass) {
    host.check_cancelled().value();
    choose_capitals(map.grid, masses[mass], shares[mass], random);
    for (const std::size_t capital : std::span(masses[mass]).first(shares[mass])) {
      map.cells[capital] = static_cast<std::uint32_t>(capitals.size());
      capitals.push_back(capital);
      map.territories.push_back({std::to_string(capitals.size())});
    }
    area += masses[mass].size();
  }
  if (capitals.size() < count) {
    host.warn("the map has only " + std::to_string(area) + " cells of land, so it has that many territories and not " +
              std::to_string(count));
  }
  if (capitals.empty()) return;
  grow(host, map, capitals, std::sqrt(static_cast<double>(area) / static_cast<double>(capitals.size())), random.bits());
  for (const auto& mass : masses) {
    if (islets != Islets::sunk || map.cells[mass.front()] != unclaimed || mass.size() * 100 >= area) continue;
    for (const std::size_t cell : mass) map.cells[cell] = water;
  }
  annex_islands(host, map, masses);
}

}  // namespace wayside::territories
