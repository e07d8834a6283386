// Routes that the user gives, as their ends and bends.
#include <charconv>

#include "clearance.hpp"
#include "stages.hpp"

namespace wayside::water {

namespace {

std::string spelt(MapCell cell) { return std::to_string(cell.column) + "," + std::to_string(cell.row); }

class Lock {
 public:
  Lock(const Sea& sea, std::string_view text) : sea_(sea), text_(text) {}

  [[nodiscard]] Course course() const {
    const std::vector<MapCell> points = waypoints();
    if (!sea_.grid().contains(points.front()) || !sea_.is_land(points.front())) {
      reject("it starts at " + spelt(points.front()) + ", which is not land");
    }
    Course course{points.front(), {}};
    MapCell cell = course.start;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const MapCell heading = heading_between(points[i - 1], points[i]);
      for (MapCell at = points[i - 1]; at != points[i]; at = moved(at, heading)) {
        if (!course.steps.empty() && sea_.is_land(cell)) reject("it runs over land at " + spelt(cell));
        if (course.steps.size() > sea_.grid().size()) reject("it has more cells than the map");
        const auto next = sea_.beside(cell, heading);
        if (!next) reject("it leaves the map at " + spelt(cell) + ", where 'wrap' joins no edges");
        cell = *next;
        course.steps.push_back(heading);
      }
    }
    if (!sea_.is_land(cell)) reject("it ends at " + spelt(cell) + ", which is not land");
    if (course.steps.size() < 2) reject("it has no water between its ends");
    if (sea_.map().at(cell) == sea_.map().at(course.start)) reject("both its ends are on one territory");
    return course;
  }

 private:
  [[noreturn]] void reject(const std::string& reason) const {
    throw Failure({Status::invalid, "the locked route '" + std::string(text_) + "' cannot be kept: " + reason});
  }

  [[nodiscard]] std::vector<MapCell> waypoints() const {
    const std::string form = "give its ends and bends as column,row, such as '3,2 10,2 14,6'";
    std::vector<std::int32_t> numbers;
    for (std::size_t at = 0; (at = text_.find_first_not_of(", \t", at)) != std::string_view::npos;) {
      const auto [end, error] = std::from_chars(text_.data() + at, text_.data() + text_.size(), numbers.emplace_back());
      if (error != std::errc() || numbers.back() < -(1 << 28) || numbers.back() > 1 << 28) reject(form);
      at = static_cast<std::size_t>(end - text_.data());
    }
    if (numbers.size() < 4 || numbers.size() % 2 != 0) reject(form);
    std::vector<MapCell> points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
    return points;
  }

  [[nodiscard]] MapCell heading_between(MapCell from, MapCell to) const {
    const MapCell change = moved(to, reversed(from));
    if (is_diagonal(change) && std::abs(change.column) != std::abs(change.row)) {
      reject("from " + spelt(from) + " to " + spelt(to) + " is along no row, column or diagonal");
    }
    return {std::clamp(change.column, -1, 1), std::clamp(change.row, -1, 1)};
  }

  const Sea& sea_;
  std::string_view text_;
};

/// At most one bend, of 45 degrees, and at most one lawful crossing of the edge.
bool has_plain_shape(const Sea& sea, const Course& course, std::span<const MapCell> cells) {
  int bends = 0;
  int crossings = 0;
  for (std::size_t i = 0; i < course.steps.size(); ++i) {
    const MapCell heading = course.steps[i];
    if (!sea.step(cells[i], heading)) return false;
    if (cells[i + 1] != moved(cells[i], heading)) ++crossings;
    if (i == 0 || heading == course.steps[i - 1]) continue;
    if (heading.column * course.steps[i - 1].column + heading.row * course.steps[i - 1].row != 1) return false;
    ++bends;
  }
  return bends <= 1 && crossings <= 1;
}

bool keeps_steps(const Sea& sea, const Course& course, std::span<const MapCell> cells, Level level) {
  for (std::size_t i = 0; i < course.steps.size(); ++i) {
    const MapCell heading = course.steps[i];
    const auto may_enter = [&](MapCell cell) {
      if (sea.is_land(cell)) return true;
      return is_diagonal(heading) ? sea.is_free(cell, level) : sea.is_open(cell, heading.column != 0 ? 0 : 1, level);
    };
    if (!may_enter(cells[i]) || !may_enter(cells[i + 1])) return false;
    if (is_diagonal(heading) && !sea.lets_through(cells[i], cells[i + 1], heading, level)) return false;
  }
  return true;
}

Level level_of(const Sea& sea, const Course& course) {
  const std::vector<MapCell> cells = sea.cells(course);
  if (!has_plain_shape(sea, course, cells)) return Level::winding;
  for (const Level level : {Level::strict, Level::coastal, Level::touching}) {
    if (keeps_steps(sea, course, cells, level)) return level;
  }
  return Level::winding;
}

}  // namespace

void add_locked_routes(v1::IHost& host, Network& network, const Texts& locked, std::int32_t clearance) {
  if (locked.empty()) return;
  const Clearance berth(host, network.sea(), clearance);
  for (const std::string& text : locked) {
    host.check_cancelled().value();
    const Course course = Lock(network.sea(), text).course();
    const Level level =
        std::max(level_of(network.sea(), course), berth.is_kept_by(course) ? Level::strict : Level::coastal);
    if (level != Level::strict) {
      host.report({Severity::note, "the locked route '" + text + "' does not keep every rule, and is marked as level " +
                                       std::to_string(static_cast<std::uint32_t>(level)) + " [locked_route]"});
    }
    network.add(course, level, true);
  }
}

}  // namespace wayside::water
