// The costs follow Galin, Peytavie, Marechal and Guerin, "Procedural Generation of Roads" (2010). Unlike theirs, the
// states lie on no grid: each is the end of a real chain of arcs, with the whole range of heights at which a road along
// them can be. So whatever is found can be built. States are taken in layers of equal cost, and only the most promising
// of each layer are carried on.
#include "search.hpp"

#include <map>

#include <wayside/sdk/random.hpp>

namespace wayside::routes {

namespace {

constexpr std::uint32_t no_state = UINT32_MAX;
constexpr std::size_t most_states = 1'000'000;

/// An arc, or a straight line with one bridge or tunnel.
struct Leg {
  Vec2d to;
  std::uint32_t steps = 0;
  Way way = Way::open;
  std::uint32_t lead = 0;  ///< The open stations before the structure. The last one is open too.
};

struct State {
  Pose pose;
  Band band;      ///< The heights that the road can have here.
  double height;  ///< The one of them that `cost` is for.
  double cost;
  double along;
  Leg leg;
  std::uint32_t parent;
  std::uint32_t skip;  ///< A farther ancestor, as in a skew-binary list. A root has itself.
  std::uint32_t depth;
};

struct Move {
  Vec2d chord;  ///< Ahead and to the right.
  Vec2d turn;
  double run;
  double bend_cost;
  bool hairpin;
};

/// A move is judged by its end alone until it is among the best of its layer. Most never are.
struct Candidate {
  double promise;  ///< The cost so far, and the guide's estimate of the rest.
  std::uint32_t state;
  std::uint32_t move;  ///< From that state. no_state stands for the state itself.

  friend bool operator<(const Candidate& a, const Candidate& b) {
    return std::tie(b.promise, b.state, b.move) < std::tie(a.promise, a.state, a.move);
  }
};

std::vector<Move> list_moves(const Rules& rules, double step) {
  struct Shape {
    double quarter_tangent, steps, radii;
  };
  // Turns of 0, 6, 16, 34, 67, 115, 155, 155 and 174 degrees.
  constexpr std::array<Shape, 9> shapes{{{0, 1, 1},
                                         {0.025, 1, 1},
                                         {0.07, 1, 1},
                                         {0.15, 0.9, 1},
                                         {0.3, 0.7, 1},
                                         {0.55, 0, 1.2},
                                         {0.8, 0, 1},
                                         {0.8, 0, 1.6},
                                         {0.95, 0, 1}}};
  std::vector<Move> moves;
  for (const Shape& shape : shapes) {
    for (const double side : {1, -1}) {
      if (shape.quarter_tangent == 0 && side < 0) continue;
      const Vec2d half = turn_of(side * shape.quarter_tangent);
      const double radius = 1.03 * shape.radii * rules.settings().min_radius;
      const double chord = std::max(shape.steps * step, 2 * radius * std::abs(half.y));
      const double run = 3 * chord / (2 + half.x);  // Snell's estimate of an arc.
      moves.push_back({half * chord, turned(half, half), run, run * rules.bend_cost(2 * std::abs(half.y) / chord),
                       shape.steps == 0});
    }
  }
  return moves;
}

class Search {
 public:
  Search(Ground& ground, const Rules& rules, const Occupancy& roads, const Guide& guide, Vec2d place,
         const SearchEffort& effort)
      : ground_(ground),
        rules_(rules),
        settings_(rules.settings()),
        roads_(roads),
        guide_(guide),
        place_(place),
        effort_(effort),
        moves_(list_moves(rules, effort.step)) {}

  Found run(Progress& progress, std::span<const Start> starts) {
    found_.expected = Box::unbounded;
    found_.stuck_at = guide_.frontier();
    for (const Start& start : starts) {
      const Station& last = start.stub.back();
      const auto index = static_cast<std::uint32_t>(states_.size());
      states_.push_back({last.pose, rules_.band(last), last.height, start.cost, last.along, {}, no_state, index, 0});
      found_.expected = std::min(found_.expected, enlist(index, last.spot));
    }
    // Counted in layers that have states, since a costly area leaves many empty.
    const auto patience = static_cast<std::size_t>(100 + 40 * settings_.min_radius / effort_.step);
    while (!layers_.empty() && !found_.exhausted && idle_layers_ < patience * (effort_.thorough ? 3 : 1)) {
      const double share = least_remaining_ < found_.expected ? 1 - least_remaining_ / found_.expected : 0;
      progress.report(Progress::searching + (Progress::smoothing - Progress::searching) * share);
      auto entry = layers_.extract(layers_.begin());
      layer_ = entry.key();
      if (!work_off(entry.mapped())) break;
      if (layer_ > awaited_layer_) ++idle_layers_;
      found_.exhausted = states_.size() > most_states;
    }
    if (best_ != no_state) trace_back(starts);
    return std::move(found_);
  }

 private:
  [[nodiscard]] double remaining(Vec2d at, double height, const Spot& spot) const {
    return guide_.from(at, height).cost + rules_.return_cost(height - rules_.natural(spot));
  }

  void queue(const Candidate& candidate, double cost, double rest) {
    if (!(candidate.promise < found_.cost)) return;
    const std::int64_t layer = std::max(layer_ + 1, static_cast<std::int64_t>(std::min(cost / layer_cost(), 1e18)));
    layers_[layer].push_back(candidate);
    // The far end of a long tunnel is worth waiting for.
    if (candidate.move == no_state && rest < least_remaining_) awaited_layer_ = std::max(awaited_layer_, layer);
  }
  [[nodiscard]] double layer_cost() const { return 1.5 * effort_.step; }

  double enlist(std::uint32_t index, const Spot& spot) {
    const State& state = states_[index];
    const double rest = remaining(state.pose.at, state.height, spot);
    queue({state.cost + rest, index, no_state}, state.cost, rest);
    return state.cost + rest;
  }

  /// The squares of a grid stand for all states in them that head about the same way.
  [[nodiscard]] std::uint64_t likeness(const Pose& pose) const {
    const Vec2d square = pose.at * (2 / effort_.step);
    const Vec2d heading = pose.heading * 4.0;
    return sdk::hash_position(0, std::llround(square.x), std::llround(square.y),
                              static_cast<int>(heading.x + 8.5) * 16 + static_cast<int>(heading.y + 8.5));
  }
  [[nodiscard]] std::uint64_t neighbourhood(Vec2d at) const {
    const Vec2d square = at / (1.5 * effort_.step);
    return sdk::hash_position(1, std::llround(square.x), std::llround(square.y), layer_);
  }

  /// False if nothing in the layer can beat the best road so far.
  bool work_off(std::vector<Candidate>& heap) {
    constexpr int most_alike = 3;  // In one neighbourhood and layer, so that the roads carried on spread out.
    std::make_heap(heap.begin(), heap.end());
    if (heap.front().promise >= found_.cost) return static_cast<double>(layer_) * layer_cost() < found_.cost;
    for (std::size_t carried = 0; !heap.empty() && carried < effort_.breadth && heap.front().promise < found_.cost;) {
      std::pop_heap(heap.begin(), heap.end());
      const Candidate candidate = heap.back();
      heap.pop_back();
      Pose pose = states_[candidate.state].pose;
      if (candidate.move != no_state) pose = after(pose, moves_[candidate.move]);
      int& neighbours = taken_[neighbourhood(pose.at)];
      if (neighbours >= most_alike) continue;
      int& alike = taken_[likeness(pose)];
      if (alike > 0) continue;
      if (candidate.move != no_state) {
        if (!follow(candidate.state, pose.at)) continue;
        const State& made = states_.back();
        heap.push_back({made.cost + remaining(made.pose.at, made.height, stations_.back().spot),
                        static_cast<std::uint32_t>(states_.size() - 1), no_state});
        std::push_heap(heap.begin(), heap.end());
      } else if (keeps_clear(candidate.state)) {
        ++neighbours, ++alike, ++carried;
        note_progress(candidate);
        expand(candidate.state);
      }
    }
    return true;
  }

  void note_progress(const Candidate& candidate) {
    const State& state = states_[candidate.state];
    if (candidate.promise - state.cost > least_remaining_ - effort_.step / 2) return;
    least_remaining_ = candidate.promise - state.cost;
    found_.stuck_at = state.pose.at;
    idle_layers_ = 0;
  }

  static Pose after(const Pose& pose, const Move& move) {
    return {pose.at + turned(pose.heading, move.chord), turned(pose.heading, move.turn)};
  }

  /// A road makes for the ground at the end of each move, as fast as its grade allows.
  [[nodiscard]] double rise_towards(const Spot& spot, double height, double run) const {
    return std::clamp(0.8 * (rules_.natural(spot) - height), -rules_.grade() * run, rules_.grade() * run);
  }

  void expand(std::uint32_t index) {
    const State state = states_[index];
    const Spot here = ground_.at(state.pose.at);
    const double offset = state.height - rules_.natural(here);
    const bool hairpins = effort_.thorough || state.depth < 2 || length(here.slope) > rules_.grade();
    for (std::uint32_t i = 0; i < moves_.size() && (hairpins || !moves_[i].hairpin); ++i) {
      const Move& move = moves_[i];
      Station end{after(state.pose, move)};
      end.spot = ground_.at(end.pose.at);
      const Band band = state.band.widened(rules_.grade() * move.run) & rules_.band(end);
      if (band.empty()) continue;
      const double rise = rise_towards(end.spot, state.height, move.run);
      const double height = band.nearest(state.height + rise);
      const double mean_offset = (offset + height - rules_.natural(end.spot)) / 2;
      const double cost =
          state.cost + std::abs(height - state.height - rise) * rules_.climb_cost(length(end.spot.slope)) +
          end.spot.factor *
              (move.bend_cost + move.run * rules_.open_cost(rise / move.run, mean_offset, end.cross_slope()));
      const double rest = remaining(end.pose.at, height, end.spot);
      queue({cost + rest, index, i}, cost, rest);
    }
    try_structure(index, state);
    try_finish(index, state);
  }

  /// Puts a leg's stations in stations_.
  void lay(const State& from, const Leg& leg) {
    stations_.clear();
    const Arc arc(from.pose, leg.to);
    Station station{.pose = from.pose, .along = from.along};
    for (std::uint32_t step = 1; step <= leg.steps; ++step) {
      const Pose pose = leg.way == Way::open ? arc.pose(step, leg.steps) : ahead(from.pose, step);
      station.along += length(pose.at - station.pose.at);
      station.pose = pose;
      station.way = step > leg.lead && step < leg.steps ? leg.way : Way::open;
      stations_.push_back(station);
    }
  }
  [[nodiscard]] Pose ahead(const Pose& pose, std::uint32_t steps) const {
    return {pose.at + pose.heading * (settings_.spacing * steps), pose.heading};
  }

  void add_state(std::uint32_t parent, State state) {
    const State& above = states_[parent];
    const State& skipped = states_[above.skip];
    state.parent = parent;
    state.depth = above.depth + 1;
    state.skip = above.depth - skipped.depth == skipped.depth - states_[skipped.skip].depth ? skipped.skip : parent;
    states_.push_back(state);
  }

  /// Adds the state at the end of an arc, if a road can follow it.
  bool follow(std::uint32_t parent, Vec2d to) {
    const State& from = states_[parent];
    const Arc arc(from.pose, to);
    const Leg leg{to, static_cast<std::uint32_t>(arc.steps(settings_.spacing))};
    lay(from, leg);
    Station& end = stations_.back();
    end.spot = ground_.at(to);
    const double run = end.along - from.along;
    const double grade = rise_towards(end.spot, from.height, run) / run;
    const double bend_cost = rules_.bend_cost(arc.curvature());
    Band band = from.band;
    double cost = from.cost;
    double along = from.along;
    for (Station& station : stations_) {
      station.spot = ground_.at(station.pose.at);
      const double step = station.along - std::exchange(along, station.along);
      band = band.widened(rules_.grade() * step) & rules_.band(station);
      if (band.empty()) return false;
      const double offset = from.height + grade * (along - from.along) - rules_.natural(station.spot);
      cost += step * station.spot.factor * (bend_cost + rules_.open_cost(grade, offset, station.cross_slope()));
    }
    const double wanted = from.height + grade * run;
    const double height = band.nearest(wanted);
    cost += std::abs(height - wanted) * rules_.climb_cost(length(end.spot.slope));
    add_state(parent, {end.pose, band, height, cost, along, leg});
    return true;
  }

  /// How far from the ground a road must end, at the least.
  double miss(const State& last) {
    const double natural = rules_.natural(ground_.at(place_));
    return std::abs(last.band.nearest(natural) - natural);
  }

  void try_finish(std::uint32_t index, const State& state) {
    if (length(place_ - state.pose.at) > 3 * std::max(effort_.step, settings_.min_radius)) return;
    if (!Arc(state.pose, place_).fits(settings_.min_radius) || !follow(index, place_)) return;
    const auto last = static_cast<std::uint32_t>(states_.size() - 1);
    const double offset = states_[last].height - rules_.natural(stations_.back().spot);
    // To end some metres off the ground must cost more than another traverse with its hairpin.
    const double missed = miss(states_[last]);
    const double cost = states_[last].cost + (std::abs(offset) + 4 * missed * (1 + missed)) * rules_.climb_cost();
    if (cost >= found_.cost || !keeps_clear(last)) return;
    found_.cost = cost;
    best_ = last;
  }

  /// Goes straight on at one height. If the ground soon leaves the road, a bridge or a tunnel begins there.
  void try_structure(std::uint32_t index, State state) {
    constexpr double unguided = 150;
    constexpr std::uint32_t least_gap = 3;  // Or two structures in a row would be one that is too long.
    const double span = guide_.from(state.pose.at, state.height).span;
    const double ramp = std::min(Rules::headroom / rules_.grade(Way::bridge), 500.0);
    const auto most_lead = static_cast<std::uint32_t>(1.5 * std::max(effort_.step, ramp) / settings_.spacing) + 1;
    const State from = state;
    for (std::uint32_t lead = 0; lead <= most_lead; ++lead) {
      Station next{ahead(from.pose, lead + 1)};
      next.spot = ground_.at(next.pose.at);
      if (next.spot.blocked()) return;
      const Band open = rules_.band(next);
      if (open.empty() || open.nearest(state.height) != state.height) {
        const Way way = open.empty() || state.height > open.high ? Way::bridge : Way::tunnel;
        // Where no embankment can lift the road clear of the water, the bridge itself is the ramp.
        next.way = way;
        const bool ramps = open.empty() && state.band.high < rules_.band(next).low;
        if (ramps) state = from;
        state.leg = {.steps = lead + 3, .way = way, .lead = ramps ? 0 : lead};
        if (from.leg.way == way && state.leg.lead < least_gap) return;
        const double longest = rules_.structure(way).longest;
        return build(index, state, effort_.thorough ? longest : std::min(longest, unguided + 1.5 * span));
      }
      state.band = state.band.widened(rules_.grade() * settings_.spacing) & open;
      state.cost += settings_.spacing * next.spot.factor *
                    rules_.open_cost(0, state.height - rules_.natural(next.spot), next.cross_slope());
    }
  }

  /// Carries a structure on until it can meet the ground, and adds a state for each of the first few places to do so.
  /// The state's leg has the fewest steps that it may take.
  void build(std::uint32_t index, State state, double longest) {
    constexpr std::uint32_t ends_within = 10;  // Stations, from the first that can be the end.
    const Way way = state.leg.way;
    const double price = rules_.structure(way).cost;
    const double rise = rules_.grade(way) * settings_.spacing;
    const double slanted = settings_.spacing * length(Vec2d{1, settings_.max_grade});
    const std::uint32_t lead = state.leg.lead;
    std::uint32_t last = lead + static_cast<std::uint32_t>(longest / slanted);
    state.cost += Rules::ends_length * price;
    for (std::uint32_t step = lead + 1; step <= last; ++step) {
      Station station{ahead(state.pose, step)};
      station.spot = ground_.at(station.pose.at);
      state.band = state.band.widened(rise);
      state.cost += settings_.spacing * station.spot.factor * price;
      const Band landing = state.band & rules_.band(station);
      if (step >= state.leg.steps && !landing.empty()) {
        last = std::min(last, step + ends_within);
        const double height = landing.nearest(state.height);
        const double grade = (height - state.height) / (settings_.spacing * (step - lead));
        const double cost = state.cost + rules_.grade_weight() * grade * (height - state.height);
        add_state(index, {station.pose, landing, height, cost, state.along + settings_.spacing * step,
                          Leg{station.pose.at, step, way, lead}});
        enlist(static_cast<std::uint32_t>(states_.size() - 1), station.spot);
      }
      station.way = way;
      state.band = state.band & rules_.band(station);
      if (state.band.empty()) return;
    }
  }

  /// Whether a state's last leg keeps clear of other roads, and of the legs before it.
  bool keeps_clear(std::uint32_t index) {
    const State& state = states_[index];
    if (state.parent == no_state) return true;
    lay(states_[state.parent], state.leg);
    if (std::ranges::any_of(stations_, [&](const Station& each) { return roads_.crowds(each.pose.at); })) return false;
    std::swap(stations_, own_);
    const double reach = state.along - states_[state.parent].along + settings_.apart;
    for (const State* other = &states_[state.parent]; other->parent != no_state;) {
      // Nothing that is less than this far back along the road from `other` can be near.
      const double free = length(other->pose.at - state.pose.at) - reach;
      const State& before = states_[other->parent];
      if (other->along - states_[other->skip].along < free) {
        other = &states_[other->skip];
        continue;
      }
      const double winding = state.along - before.along - length(before.pose.at - state.pose.at);
      if (other->along - before.along >= free && winding > settings_.apart && touches_own(before, other->leg)) {
        return false;
      }
      other = &before;
    }
    return true;
  }

  bool touches_own(const State& from, const Leg& leg) {
    lay(from, leg);
    return std::ranges::any_of(stations_, [&](const Station& a) {
      return std::ranges::any_of(own_, [&](const Station& b) { return crowd_each_other(a, b, settings_.apart); });
    });
  }

  void trace_back(std::span<const Start> starts) {
    std::vector<std::uint32_t> chain;
    std::uint32_t index = best_;
    for (; states_[index].parent != no_state; index = states_[index].parent) chain.push_back(index);
    found_.start = index;
    found_.line = starts[index].stub;
    std::ranges::reverse(chain);
    for (const std::uint32_t link : chain) {
      lay(states_[states_[link].parent], states_[link].leg);
      for (Station& station : stations_) station.spot = ground_.at(station.pose.at);
      found_.line.insert(found_.line.end(), stations_.begin(), stations_.end());
    }
    found_.line.back().hold = rules_.hold(found_.line.back().spot, miss(states_[best_]));
  }

  Ground& ground_;
  const Rules& rules_;
  const Settings& settings_;
  const Occupancy& roads_;
  const Guide& guide_;
  Vec2d place_;
  SearchEffort effort_;
  std::vector<Move> moves_;  // The hairpins come last.

  std::vector<State> states_;  // The first are those of the starts.
  std::map<std::int64_t, std::vector<Candidate>> layers_;
  std::int64_t layer_ = -1;
  std::unordered_map<std::uint64_t, int> taken_;
  Line stations_, own_;

  double least_remaining_ = Box::unbounded;
  std::int64_t awaited_layer_ = 0;
  std::size_t idle_layers_ = 0;
  std::uint32_t best_ = no_state;
  Found found_;
};

}  // namespace

Found search(Progress& progress, Ground& ground, const Rules& rules, const Occupancy& roads, const Guide& guide,
             std::span<const Start> starts, Vec2d place, const SearchEffort& effort) {
  return Search(ground, rules, roads, guide, place, effort).run(progress, starts);
}

}  // namespace wayside::routes
