// Water paths with the fewest bends, by a breadth-first search in which one move is a whole straight leg.
#include <map>
#include <set>

#include "stages.hpp"

namespace wayside::water {

namespace {

/// A straight leg that is about to be followed, or the way by which a cell was first reached.
struct Leg {
  MapCell start;
  std::uint8_t heading = 0;
  std::int32_t steps = 0;
  std::int64_t length = 0;   ///< In steps, from the shore to the leg's end.
  std::int64_t before = -1;  ///< The leg that ends at `start`, or -1 at the shore.
};

class Pathfinder {
 public:
  Pathfinder(v1::IHost& host, const Network& network)
      : host_(host), network_(network), sea_(network.sea()), entered_(sea_.grid().size()) {}

  /// From the shore of one continent to any other. Of the paths with the fewest bends, it gives a short one.
  std::optional<Course> find(std::uint32_t continent, std::span<const MapCell> shore, Level level) {
    for (const Leg& leg : legs_) entered_[sea_.grid().index(end_of(leg))] = 0;
    legs_.clear();
    landing_.reset();
    for (const MapCell cell : shore) fan_out({.start = cell}, continent, level);
    for (std::size_t first = 0; !landing_ && first < legs_.size();) {
      const std::size_t last = legs_.size();
      std::stable_sort(legs_.begin() + static_cast<std::ptrdiff_t>(first), legs_.end(),
                       [](const Leg& a, const Leg& b) { return a.length < b.length; });
      for (; first < last && (!landing_ || legs_[first].length < landing_->length); ++first) {
        if (first % 1024 == 0) host_.check_cancelled().value();
        fan_out({end_of(legs_[first]), 0, 0, legs_[first].length, static_cast<std::int64_t>(first)}, continent, level);
      }
    }
    if (!landing_) return std::nullopt;
    return course_to(*landing_);
  }

 private:
  [[nodiscard]] MapCell end_of(const Leg& leg) const {
    const auto wrapped = [&](std::int64_t start, std::int64_t sign, std::int64_t size) {
      return static_cast<std::int32_t>(((start + sign * leg.steps) % size + size) % size);
    };
    return {wrapped(leg.start.column, headings[leg.heading].column, sea_.size(0)),
            wrapped(leg.start.row, headings[leg.heading].row, sea_.size(1))};
  }

  void fan_out(Leg leg, std::uint32_t continent, Level level) {
    for (std::size_t heading = 0; heading < headings.size(); ++heading) {
      leg.heading = static_cast<std::uint8_t>(heading);
      follow(leg, continent, level);
    }
  }

  void follow(Leg leg, std::uint32_t continent, Level level) {
    const MapCell heading = headings[leg.heading];
    const auto bit = static_cast<std::uint8_t>(1U << leg.heading);
    for (MapCell cell = leg.start;;) {
      const auto next = sea_.step(cell, heading);
      if (!next || (is_diagonal(heading) && !sea_.lets_through(cell, *next, heading, level))) return;
      cell = *next;
      ++leg.steps;
      ++leg.length;
      if (!sea_.is_free(cell, level)) {
        const bool lands = sea_.is_land(cell) && leg.length > 1 && network_.continent(sea_.map().at(cell)) != continent;
        if (lands && (!landing_ || leg.length < landing_->length)) landing_ = leg;
        return;
      }
      std::uint8_t& entered = entered_[sea_.grid().index(cell)];
      if ((entered & bit) != 0) return;
      if (entered == 0) legs_.push_back(leg);
      entered |= bit;
    }
  }

  [[nodiscard]] Course course_to(Leg leg) const {
    Course course;
    while (true) {
      course.steps.insert(course.steps.end(), static_cast<std::size_t>(leg.steps), headings[leg.heading]);
      if (leg.before < 0) break;
      leg = legs_[static_cast<std::size_t>(leg.before)];
    }
    course.start = leg.start;
    std::reverse(course.steps.begin(), course.steps.end());
    return course;
  }

  v1::IHost& host_;
  const Network& network_;
  const Sea& sea_;
  std::vector<std::uint8_t> entered_;  // For each cell, a bit for each heading on which a leg has entered it.
  std::vector<Leg> legs_;              // One for each cell that was reached, in order of bends.
  std::optional<Leg> landing_;
};

}  // namespace

void add_detours(v1::IHost& host, Network& network) {
  const Sea& sea = network.sea();
  std::map<std::uint32_t, std::vector<MapCell>> shores;
  sea.for_each_departure([&](MapCell cell, MapCell /*heading*/) {
    auto& shore = shores[network.continent(sea.map().at(cell))];
    if (shore.empty() || shore.back() != cell) shore.push_back(cell);
  });
  std::set<std::pair<std::size_t, std::uint32_t>> waiting;
  for (const auto& [continent, shore] : shores) waiting.emplace(shore.size(), continent);

  Pathfinder pathfinder(host, network);
  while (waiting.size() > 1) {
    host.check_cancelled().value();
    const std::uint32_t own = waiting.extract(waiting.begin()).value().second;
    auto course = pathfinder.find(own, shores[own], Level::winding);
    if (!course) course = pathfinder.find(own, shores[own], Level::overlapping);
    if (!course) continue;

    const std::uint32_t other = network.continent(sea.map().at(sea.cells(*course).back()));
    network.add(*course, Level::winding);
    waiting.erase({shores[other].size(), other});
    std::vector<MapCell> shore = std::move(shores.extract(other).mapped());
    shore.insert(shore.end(), shores[own].begin(), shores[own].end());
    shores.erase(own);
    waiting.emplace(shore.size(), network.continent(own));
    shores[network.continent(own)] = std::move(shore);
  }
}

}  // namespace wayside::water
