// Tiles grow like the rooms of a generated dungeon. Routes are joined as Takahashi and Matsuyama build a Steiner
// tree: each time, by the cheapest path from the network so far to a point that it lacks.
#include "layout.hpp"

#include <bit>
#include <queue>

#include <wayside/sdk/random.hpp>

namespace wayside::roads {

namespace {

constexpr Doors all_doors = 15;
constexpr double small_loop_weight = 0.02;  // Roads seldom part only to meet again a few tiles on.
constexpr std::string_view remedy = "raise 'max_grade', 'max_cut' or 'max_fill', or change 'tile_size'";

double weight_of(Doors doors, const TileWeights& weights) {
  const bool straight = doors == (door(0) | door(2)) || doors == (door(1) | door(3));
  const std::array by_count{0.0, weights.dead_end, straight ? weights.straight : weights.curve, weights.junction,
                            weights.crossing};
  return by_count[static_cast<std::size_t>(std::popcount(doors))];
}

class Planner {
 public:
  Planner(v1::IHost& host, const Site& site, const Survey& survey)
      : host_(host),
        site_(site),
        survey_(survey),
        tiles_(survey.tiles()),
        settings_(site.settings()),
        random_(settings_.seed),
        usable_(tiles_.count()),
        state_(tiles_.count(), State::empty),
        visited_(tiles_.count()) {
    layout_.doors.resize(tiles_.count());
    for (std::size_t tile = 0; tile < tiles_.count(); ++tile) {
      usable_[tile] = survey.usable_doors(tile);
      if (survey.hub(tile).dry) ++layout_.dry;
    }
    const double wanted = std::ceil(settings_.coverage * static_cast<double>(layout_.dry) - 1e-9);
    target_ = std::max<std::size_t>(static_cast<std::size_t>(std::max(wanted, 0.0)), 2);
  }

  Layout run() {
    if (site_.given().roads()) {
      start_at_given_roads();
    } else if (settings_.connect.empty()) {
      start_in_largest_area();
    } else {
      connect_points();
    }
    const bool only_routes = !settings_.connect.empty() && settings_.coverage == 0 && layout_.paved > 1;
    if (!only_routes) {
      grow();
      add_shortcuts(true);
      add_shortcuts(false);
    }
    if (layout_.paved < target_) explain_shortfall();
    return std::move(layout_);
  }

 private:
  enum class State : std::uint8_t { empty, open, placed };
  struct Exit {
    std::size_t tile;
    Side side;
  };

  void enlist(std::size_t tile) {
    if (state_[tile] != State::empty) return;
    state_[tile] = State::open;
    open_.push(tile);
    ++layout_.paved;
  }

  void open_door(Exit exit) {
    const std::size_t beyond = tiles_.neighbour(exit.tile, exit.side);
    layout_.doors[exit.tile] |= door(exit.side);
    layout_.doors[beyond] |= door(opposite(exit.side));
    enlist(beyond);
  }

  /// The usable doors of a tile that lead to tiles in one state.
  [[nodiscard]] Doors doors_to(std::size_t tile, State state) const {
    Doors doors = 0;
    for (Side side = 0; side < sides; ++side) {
      if (has(usable_[tile], side) && state_[tiles_.neighbour(tile, side)] == state) doors |= door(side);
    }
    return doors;
  }

  std::vector<std::size_t> flood(std::size_t start, std::vector<bool>& seen) const {
    std::vector<std::size_t> area{start};
    seen[start] = true;
    for (std::size_t i = 0; i < area.size(); ++i) {
      for (Side side = 0; side < sides; ++side) {
        if (!has(usable_[area[i]], side)) continue;
        const std::size_t beyond = tiles_.neighbour(area[i], side);
        if (!seen[beyond]) area.push_back(beyond);
        seen[beyond] = true;
      }
    }
    return area;
  }

  void start_in_largest_area() {
    std::vector<bool> seen(tiles_.count());
    std::vector<std::size_t> largest;
    for (std::size_t tile = 0; tile < tiles_.count(); ++tile) {
      if (seen[tile] || usable_[tile] == 0) continue;
      if (auto area = flood(tile, seen); area.size() > largest.size()) largest = std::move(area);
    }
    if (largest.empty()) {
      throw Failure(failed(layout_.dry < 2 ? "no road fits: the terrain is all no-data or below 'sea_level'"
                                           : "no road fits: the way between any two tiles is too steep or not dry; " +
                                                 std::string(remedy)));
    }
    Vec2d middle;
    for (const std::size_t tile : largest) middle = middle + tiles_.center(tile) / static_cast<double>(largest.size());
    const std::size_t start = *std::min_element(largest.begin(), largest.end(), [&](std::size_t a, std::size_t b) {
      return length(tiles_.center(a) - middle) < length(tiles_.center(b) - middle);
    });
    enlist(start);
    for (Side side = 0; side < sides; ++side) {
      if (has(usable_[start], side) && layout_.paved < target_) open_door({start, side});
    }
  }

  [[nodiscard]] bool has_room_for(const Feeder& feeder) const {
    const auto is_empty = [&](std::size_t tile) { return state_[tile] == State::empty; };
    return usable_[feeder.tile] != 0 && is_empty(feeder.tile) && std::ranges::all_of(feeder.taken, is_empty);
  }

  void close(std::size_t tile) {
    for (Side side = 0; side < sides; ++side) {
      if (has(usable_[tile], side)) usable_[tiles_.neighbour(tile, side)] &= ~door(opposite(side));
    }
    usable_[tile] = 0;
  }

  // The given roads part the tiles into areas. Each gets its cheapest feeder, and then more at intervals.
  void start_at_given_roads() {
    constexpr double interval = 3;  // In tiles.
    const std::vector<Feeder> feeders = find_feeders(host_, site_, survey_);
    std::vector<bool> fed(tiles_.count());
    for (const bool first_of_area : {true, false}) {
      for (const Feeder& feeder : feeders) {
        // Most of the tiles are left for growth.
        if (layout_.paved * (first_of_area ? 2 : 4) >= target_) break;
        const auto is_in_the_way = [&](const Feeder& other) {
          const double gap = length(other.road.stations.back().at - feeder.road.stations.back().at);
          return (!first_of_area && gap < interval * tiles_.size) || collide(feeder, other, settings_);
        };
        if (fed[feeder.tile] == first_of_area || !has_room_for(feeder)) continue;
        if (std::ranges::any_of(layout_.feeders, is_in_the_way)) continue;
        for (const std::size_t tile : feeder.taken) close(tile);
        if (first_of_area) flood(feeder.tile, fed);
        layout_.feeders.push_back(feeder);
        enlist(feeder.tile);
      }
    }
  }

  [[noreturn]] void refuse_point(Vec2d point) const {
    const std::size_t tile = tiles_.nearest(point);
    std::string why = "steep ground, water or no-data cuts it off from " + spell(settings_.connect.front());
    if (usable_[tile] == 0) why = "every way out of its tile is too steep or not dry";
    why = survey_.hub(tile).dry ? why.append("; ").append(remedy) : "it is at no-data or below 'sea_level'; move it";
    throw Failure(failed("no road can reach the 'connect' point " + spell(point) + ": " + why));
  }

  // One search serves all points: a new route's tiles go back on the heap at no cost.
  void connect_points() {
    using Visit = std::pair<double, std::size_t>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> heap;
    std::vector<double> costs(tiles_.count(), Box::unbounded);
    std::vector<Side> way_back(tiles_.count());
    const auto reach = [&](std::size_t tile, double cost) { heap.emplace(costs[tile] = cost, tile); };
    auto first_missing = settings_.connect.begin();
    const auto missing = [&] {
      return first_missing = std::find_if(first_missing, settings_.connect.end(),
                                          [&](Vec2d point) { return state_[tiles_.nearest(point)] == State::empty; });
    };
    for (const Vec2d point : settings_.connect) {
      if (usable_[tiles_.nearest(point)] == 0) refuse_point(point);
    }
    enlist(tiles_.nearest(settings_.connect.front()));
    reach(open_.front(), 0);

    for (bool done = missing() == settings_.connect.end(); !done;) {
      if (heap.empty()) refuse_point(*missing());
      const auto [cost, tile] = heap.top();
      heap.pop();
      if (cost > costs[tile]) continue;
      if (survey_.hub(tile).pinned && state_[tile] == State::empty) {
        host_.check_cancelled().value();
        enlist(tile);
        for (std::size_t on = tile; costs[on] > 0; on = tiles_.neighbour(on, way_back[on])) {
          open_door({on, way_back[on]});
          reach(on, 0);
        }
        done = missing() == settings_.connect.end();
        continue;
      }
      for (Side side = 0; side < sides; ++side) {
        const std::size_t beyond = tiles_.neighbour(tile, side);
        if (!has(usable_[tile], side) || cost + survey_.cost(tile, side) >= costs[beyond]) continue;
        way_back[beyond] = opposite(side);
        reach(beyond, cost + survey_.cost(tile, side));
      }
    }
  }

  /// Up to 1, and less for each door whose road would be a struggle.
  [[nodiscard]] double ease(std::size_t tile, Doors doors) const {
    double share = 1;
    for (Side side = 0; side < sides; ++side) {
      if (has(doors, side)) share *= std::min(1.0, 2 * tiles_.size / survey_.cost(tile, side));
    }
    return share * share;
  }

  /// Draws one of the tiles that have the doors that the neighbours ask for, and none that they or the slope forbid.
  void place(std::size_t tile) {
    const Doors required = layout_.doors[tile];
    const Doors fresh = doors_to(tile, State::empty);
    const Doors joining = doors_to(tile, State::open) & ~required;
    const Doors pointless = joining & ~far_by_road(tile, joining, 5);
    const Doors allowed = required | fresh | joining;
    const std::size_t room = target_ - std::min(target_, layout_.paved);
    std::array<double, all_doors + 1> weights{};
    for (Doors doors = 1; doors <= all_doors; ++doors) {
      const bool fits = (doors & required) == required && (doors & ~allowed) == 0;
      if (fits && static_cast<std::size_t>(std::popcount(doors & fresh)) <= room) {
        weights[doors] = weight_of(doors, settings_.weights) * ease(tile, doors & ~required) *
                         ((doors & pointless) != 0 ? small_loop_weight : 1);
      }
    }
    const std::size_t drawn = random_.weighted(weights);
    const Doors chosen = drawn < weights.size() ? static_cast<Doors>(drawn) : required;
    state_[tile] = State::placed;
    for (Side side = 0; side < sides; ++side) {
      if (has(chosen, side)) {
        open_door({tile, side});
      } else if (has(fresh, side)) {
        walls_.push_back({tile, side});
      }
    }
  }

  // Left alone, the open list may run dry long before the target. Then a wall that has usable ground behind it gets
  // a door after all.
  void grow() {
    for (std::size_t round = 0; !open_.empty() || (layout_.paved < target_ && !walls_.empty()); ++round) {
      if (round % 4096 == 0) host_.check_cancelled().value();
      if (!open_.empty()) {
        place(open_.front());
        open_.pop();
        continue;
      }
      std::swap(walls_[random_.below(walls_.size())], walls_.back());
      const Exit wall = walls_.back();
      walls_.pop_back();
      if (state_[tiles_.neighbour(wall.tile, wall.side)] == State::empty) open_door(wall);
    }
  }

  /// The doors among `doors` whose tiles are more than `steps` tiles away by the roads so far.
  Doors far_by_road(std::size_t tile, Doors doors, int steps) {
    if (doors == 0) return 0;
    visited_[tile] = ++search_;
    near_.assign(1, {tile, 0});
    for (std::size_t i = 0; i < near_.size() && near_[i].second < steps; ++i) {
      const auto [on, distance] = near_[i];
      for (Side side = 0; side < sides; ++side) {
        if (!has(layout_.doors[on], side)) continue;
        const std::size_t beyond = tiles_.neighbour(on, side);
        if (std::exchange(visited_[beyond], search_) != search_) near_.emplace_back(beyond, distance + 1);
      }
    }
    for (Side side = 0; side < sides; ++side) {
      if (has(doors, side) && visited_[tiles_.neighbour(tile, side)] == search_) doors &= ~door(side);
    }
    return doors;
  }

  // People join two roads where that saves a long way round, and sooner if one would otherwise lead nowhere.
  void add_shortcuts(bool from_dead_ends) {
    for (std::size_t tile = 0; tile < tiles_.count(); ++tile) {
      if (tile % 4096 == 0) host_.check_cancelled().value();
      const Doors doors = layout_.doors[tile];
      if (doors == 0 || std::has_single_bit(doors) != from_dead_ends || !random_.chance(settings_.loops)) continue;
      const Doors spare = far_by_road(tile, doors_to(tile, State::placed) & ~doors, from_dead_ends ? 5 : 13);
      std::array<double, sides> weights{};
      for (Side side = 0; side < sides; ++side) {
        if (has(spare, side)) weights[side] = weight_of(doors | door(side), settings_.weights);
      }
      if (const std::size_t side = random_.weighted(weights); side < sides) open_door({tile, static_cast<Side>(side)});
    }
  }

  void explain_shortfall() {
    std::size_t steep = 0;
    for (std::size_t tile = 0; tile < tiles_.count(); ++tile) {
      if (survey_.hub(tile).dry && usable_[tile] == 0 && state_[tile] == State::empty) ++steep;
    }
    layout_.shortfall = "roads reach " + std::to_string(layout_.paved) + " of the " + std::to_string(layout_.dry) +
                        " tiles on dry ground, short of a 'coverage' of " + spell(settings_.coverage) + ": " +
                        std::to_string(steep) + " have no way out that is gentle and dry enough, and " +
                        std::to_string(layout_.dry - layout_.paved - steep) +
                        " are cut off by steep ground, water or no-data; " + std::string(remedy);
  }

  v1::IHost& host_;
  const Site& site_;
  const Survey& survey_;
  const TileGrid& tiles_;
  const Settings& settings_;
  sdk::Random random_;
  std::vector<Doors> usable_;
  std::vector<State> state_;
  std::vector<std::size_t> visited_;  // For each tile, the last search that reached it.
  std::size_t search_ = 0;
  std::vector<std::pair<std::size_t, int>> near_;
  std::queue<std::size_t> open_;
  std::vector<Exit> walls_;
  std::size_t target_ = 0;
  Layout layout_;
};

}  // namespace

Layout lay_out(v1::IHost& host, const Site& site, const Survey& survey) { return Planner(host, site, survey).run(); }

}  // namespace wayside::roads
