// The generator against a brute force that tries every route the rules describe, and shares no code with it.
#include <set>

#include <gtest/gtest.h>

#include <wayside/sdk/random.hpp>
#include <wayside/testing.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using Cell = std::pair<int, int>;
using Path = std::vector<Cell>;
using Rank = std::array<int, 3>;

constexpr std::array<Cell, 8> ways{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct Option {
  Path cells;
  bool bent = false;
  int diagonals = 0;
  int level = 0;  // 1 if it needs the rules of coasts and corners dropped.
  bool squeezes = false;
};

class Oracle {
 public:
  Oracle(const TerritoryMap& map, bool wrap_x, bool wrap_y)
      : map_(map),
        width_(static_cast<int>(map.width())),
        height_(static_cast<int>(map.height())),
        wrap_x_(wrap_x && width_ > 2),
        wrap_y_(wrap_y && height_ > 2),
        hops_(map.territory_count(), std::vector(map.territory_count(), apart)) {
    for (std::size_t territory = 0; territory < hops_.size(); ++territory) hops_[territory][territory] = 0;
    for (int at = 0; at < width_ * height_; ++at) {
      const Cell cell{at % width_, at / width_};
      if (is_water(cell)) continue;
      for (std::size_t way = 0; way < ways.size(); ++way) walk({.cells = {cell}}, way, 0);
      for (const Cell& side : {Cell{cell.first + 1, cell.second}, Cell{cell.first, cell.second + 1}}) {
        if (!is_water(side)) join(owner(cell), owner(side));
      }
    }
  }

  /// Of the routes that are valid at a level, between territories more than `hops` apart.
  [[nodiscard]] std::vector<const Option*> valid(int level, int hops, int clearance = 1) const {
    std::vector<const Option*> list;
    for (const Option& option : options_) {
      if (option.level > level || (level > 0 && option.squeezes)) continue;
      if (hops_[owner(option.cells.front())][owner(option.cells.back())] > hops && fits(option.cells, level) &&
          keeps_clear(option.cells, clearance)) {
        list.push_back(&option);
      }
    }
    return list;
  }

  void add(const Path& path) {
    join(owner(path.front()), owner(path.back()));
    for (std::size_t i = 1; i < path.size(); ++i) {
      steps_.insert({{path[i - 1], path[i]}, {path[i], path[i - 1]}});
      if (!is_water(path[i])) continue;
      used_.insert(path[i]);
      near_.insert(path[i]);
      for (const Cell& way : ways) {
        if (const auto next = beside(path[i], way)) near_.insert(*next);
      }
    }
  }

  [[nodiscard]] std::uint64_t pairs_beyond(int hops) const {
    std::uint64_t count = 0;
    for (const auto& row : hops_) {
      for (const int each : row) count += each > hops ? 1 : 0;
    }
    return count / 2;
  }

  /// Whether a body of water, joined by the sides of its cells, has two continents on its shores.
  [[nodiscard]] bool water_could_join_more() const {
    std::set<Cell> seen;
    for (int at = 0; at < width_ * height_; ++at) {
      Path open{{at % width_, at / width_}};
      if (!is_water(open[0]) || !seen.insert(open[0]).second) continue;
      std::optional<std::uint32_t> first;
      for (std::size_t step = 0; step < open.size() * 4; ++step) {
        const auto next = beside(open[step / 4], ways[step % 4 * 2]);
        if (!next) continue;
        if (is_water(*next) && seen.insert(*next).second) open.push_back(*next);
        if (is_water(*next)) continue;
        first = first.value_or(owner(*next));
        if (hops_[*first][owner(*next)] == apart) return true;
      }
    }
    return false;
  }

  static constexpr int apart = 1000;

 private:
  [[nodiscard]] std::uint32_t owner(Cell cell) const { return map_.at({cell.first, cell.second}); }
  [[nodiscard]] bool is_water(Cell cell) const { return owner(cell) == TerritoryMap::water; }
  [[nodiscard]] bool is_inner_water(int x, int y) const { return map_.grid().contains({x, y}) && is_water({x, y}); }

  [[nodiscard]] std::optional<Cell> beside(Cell cell, Cell way) const {
    const int x = cell.first + way.first;
    const int y = cell.second + way.second;
    if (((x < 0 || x == width_) && !wrap_x_) || ((y < 0 || y == height_) && !wrap_y_)) return std::nullopt;
    return Cell{(x + width_) % width_, (y + height_) % height_};
  }

  void judge_step(Option& option, Cell from, Cell to, Cell way) const {
    if (way.first != 0 && way.second != 0) {
      ++option.diagonals;
      const std::array flanks{Cell{to.first, from.second}, Cell{from.first, to.second}};
      option.squeezes |= !is_water(flanks[0]) && !is_water(flanks[1]);
      for (const Cell& flank : flanks) {
        if (owner(flank) != owner(from) && owner(flank) != owner(to)) option.level = 1;
      }
      return;
    }
    for (const auto& [x, y] : {from, to}) {
      const bool clear = is_inner_water(x + way.second, y + way.first) && is_inner_water(x - way.second, y - way.first);
      if (is_water({x, y}) && !clear) option.level = 1;
    }
  }

  void walk(Option option, std::size_t way, int crossings) {
    const Cell from = option.cells.back();
    const auto to = beside(from, ways[way]);
    if (!to) return;
    const bool over_x = to->first != from.first + ways[way].first;
    const bool over_y = to->second != from.second + ways[way].second;
    crossings += over_x || over_y ? 1 : 0;
    if (crossings > 1 || (way % 2 == 1 && over_x != over_y)) return;
    judge_step(option, from, *to, ways[way]);
    option.cells.push_back(*to);
    if (!is_water(*to)) {
      if (option.cells.size() > 2 && owner(*to) != owner(option.cells.front())) options_.push_back(option);
      return;
    }
    walk(option, way, crossings);
    if (std::exchange(option.bent, true)) return;
    walk(option, (way + 1) % 8, crossings);
    walk(option, (way + 7) % 8, crossings);
  }

  [[nodiscard]] bool fits(const Path& path, int level) const {
    for (std::size_t i = 1; i < path.size(); ++i) {
      if (is_water(path[i]) && (level < 2 ? near_ : used_).contains(path[i])) return false;
      const auto& [from, to] = std::tie(path[i - 1], path[i]);
      if (steps_.contains({{to.first, from.second}, {from.first, to.second}})) return false;
    }
    return true;
  }

  [[nodiscard]] bool keeps_clear(const Path& path, int clearance) const {
    const auto apart_by = [](int change, int size, bool wraps) {
      return wraps ? std::min(std::abs(change), size - std::abs(change)) : std::abs(change);
    };
    for (int at = 0; clearance > 1 && at < width_ * height_; ++at) {
      const Cell land{at % width_, at / width_};
      if (is_water(land) || owner(land) == owner(path.front()) || owner(land) == owner(path.back())) continue;
      const auto is_near = [&](Cell cell) {
        return apart_by(cell.first - land.first, width_, wrap_x_) <= clearance &&
               apart_by(cell.second - land.second, height_, wrap_y_) <= clearance;
      };
      if (std::any_of(path.begin() + 1, path.end() - 1, is_near)) return false;
    }
    return true;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    if (hops_[a][b] <= 1) return;
    const auto before = hops_;
    for (std::size_t i = 0; i < hops_.size(); ++i) {
      for (std::size_t k = 0; k < hops_.size(); ++k) {
        hops_[i][k] = std::min({before[i][k], before[i][a] + 1 + before[b][k], before[i][b] + 1 + before[a][k]});
      }
    }
  }

  TerritoryMap map_;
  int width_, height_;
  bool wrap_x_, wrap_y_;
  std::vector<std::vector<int>> hops_;
  std::vector<Option> options_;
  std::set<Cell> used_, near_;
  std::set<std::pair<Cell, Cell>> steps_;
};

/// Blobs on a small map, specks on a crowded one, or a few islands on a long one, whose routes outrun a first look.
TerritoryMap random_map(Store& store, sdk::Random& random) {
  const std::uint64_t sort = random.below(4);
  const auto side = [&](int least, int most) { return static_cast<std::uint32_t>(random.between(least, most)); };
  TerritoryMapData data{sort == 0 ? MapGrid{side(40, 90), side(4, 7)} : MapGrid{side(3, 15), side(3, 12)}, {}, {}};
  data.cells.assign(data.grid.size(), TerritoryMap::water);
  data.territories.resize(sort == 1 ? std::min<std::size_t>(data.grid.size() / 3, 30) : side(2, 8));
  const auto count = static_cast<std::uint32_t>(data.territories.size());
  for (std::uint32_t blob = 0; blob < count + 2; ++blob) {
    const MapCell corner{static_cast<int>(random.below(data.grid.width)),
                         static_cast<int>(random.below(data.grid.height))};
    for (std::uint64_t speck = sort == 1 ? 1 : random.below(8) + 1; speck > 0; --speck) {
      const MapCell cell{corner.column + static_cast<int>(random.between(-1, 1)),
                         corner.row + static_cast<int>(random.between(-1, 1))};
      if (data.grid.contains(cell)) data.cells[data.grid.index(cell)] = blob % count;
    }
  }
  return *make_territory_map(store, data);
}

/// Territories in two rows, none sharing a side. Those that meet at a corner can leave no room for a plain route.
TerritoryMap cramped_map(Store& store, sdk::Random& random) {
  const auto width = static_cast<std::uint32_t>(random.between(2, 5));
  TerritoryMapData data{{width, 2}, std::vector(std::size_t{2} * width, TerritoryMap::water), {}};
  for (std::uint32_t column = 0; column < width; ++column) {
    if (random.chance(0.2)) continue;
    data.cells[column % 2 * width + column] = static_cast<std::uint32_t>(data.territories.size());
    data.territories.emplace_back();
  }
  return *make_territory_map(store, data);
}

Path path_of(const WaterRoutes& layer, const WaterRoute& route) {
  Path path;
  for (const MapCell cell : layer.cells(route)) path.emplace_back(cell.column, cell.row);
  return path;
}

void expect_first_of(const std::vector<const Option*>& valid, const Path& path, bool straight_first) {
  const auto rank = [&](const Option* option) {
    const auto length = static_cast<int>(option->cells.size());
    const int bent = option->bent ? 1 : 0;
    return straight_first ? Rank{bent, length, option->diagonals} : Rank{length, bent, option->diagonals};
  };
  const auto chosen = std::find_if(valid.begin(), valid.end(), [&](const Option* each) { return each->cells == path; });
  ASSERT_NE(chosen, valid.end()) << "it is no valid route";
  for (const Option* other : valid) ASSERT_LE(rank(*chosen), rank(other));
}

void expect_best(const Oracle& oracle, const WaterRoute& route, const Path& path, int max_hops, bool straight_first) {
  const auto level = static_cast<int>(route.level);
  for (int stricter = 0; stricter < (route.shortcut != 0 ? 3 : level); ++stricter) {
    EXPECT_TRUE(oracle.valid(stricter, Oracle::apart - 1).empty()) << "level " << stricter << " could still connect";
  }
  if (level == 3) return;
  SCOPED_TRACE(level);
  expect_first_of(oracle.valid(level, route.shortcut != 0 ? max_hops : Oracle::apart - 1), path, straight_first);
}

/// Gives the clearance that the route had to keep, or 0 if it needed other rules dropped.
int expect_best_with_clearance(const Oracle& oracle, const WaterRoute& route, const Path& path, int clearance) {
  const int hops = route.shortcut != 0 ? 2 : Oracle::apart - 1;
  int kept = clearance;
  while (route.shortcut == 0 && kept > 0 && oracle.valid(0, hops, kept).empty()) kept /= 2;
  EXPECT_EQ(route.level == 0, kept == clearance);
  if (kept > 0) expect_first_of(oracle.valid(0, hops, kept), path, false);
  return kept;
}

TEST(WaterRouteProperties, EachRouteWasTheBestThatKeptItsClearanceOrElseHalfOfIt) {
  TestHost host;
  std::array<int, 6> keeping{};
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    const TerritoryMap map = random_map(host, random);
    const std::uint64_t wrap = random.below(4);
    const auto clearance = static_cast<int>(random.between(2, 5));
    const Parameters parameters{{"map", map},
                                {"wrap", std::array{"none", "x", "y", "both"}[wrap]},
                                {"max_hops", 2},
                                {"clearance", clearance},
                                {"meshes", "none"}};
    const auto layer = *host.generate<World>({.kind = "water-routes", .parameters = parameters})->layer<WaterRoutes>();

    Oracle oracle(map, wrap % 2 == 1, wrap >= 2);
    for (const WaterRoute& route : layer.routes()) {
      ++keeping.at(
          static_cast<std::size_t>(expect_best_with_clearance(oracle, route, path_of(layer, route), clearance)));
      oracle.add(path_of(layer, route));
    }
    EXPECT_FALSE(oracle.water_could_join_more());
    EXPECT_TRUE(oracle.valid(0, 2, clearance).empty());
  }
  EXPECT_GE(*std::min_element(keeping.begin(), keeping.end()), 10) << ::testing::PrintToString(keeping);
}

TEST(WaterRouteProperties, EachRouteWasTheBestValidOneWhenItWasAdded) {
  TestHost host;
  std::array<int, 4> at_level{};
  int shortcuts = 0;
  int long_routes = 0;
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sdk::Random random(seed);
    const TerritoryMap map = seed % 4 == 0 ? cramped_map(host, random) : random_map(host, random);
    const std::uint64_t wrap = random.below(4);
    const auto max_hops = static_cast<int>(random.between(1, 3));
    const bool straight_first = random.chance(0.3);
    const Parameters parameters{{"map", map},
                                {"wrap", std::array{"none", "x", "y", "both"}[wrap]},
                                {"max_hops", max_hops},
                                {"seed", seed},
                                {"straight_first", straight_first},
                                {"meshes", "none"}};
    const auto layer = *host.generate<World>({.kind = "water-routes", .parameters = parameters})->layer<WaterRoutes>();

    Oracle oracle(map, wrap % 2 == 1, wrap >= 2);
    for (const WaterRoute& route : layer.routes()) {
      expect_best(oracle, route, path_of(layer, route), max_hops, straight_first);
      oracle.add(path_of(layer, route));
      ++at_level[route.level];
      shortcuts += static_cast<int>(route.shortcut);
      long_routes += route.cell_count > 20 ? 1 : 0;
    }
    EXPECT_FALSE(oracle.water_could_join_more());
    EXPECT_TRUE(oracle.valid(0, max_hops).empty());
    EXPECT_EQ(layer.far_pair_count(), oracle.pairs_beyond(max_hops));
  }
  const std::array counts{at_level[0], at_level[1], at_level[2], at_level[3], shortcuts, long_routes};
  EXPECT_GE(*std::min_element(counts.begin(), counts.end()), 10) << ::testing::PrintToString(counts);
}

}  // namespace
}  // namespace wayside::testing
