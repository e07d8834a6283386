#include "landmarks.hpp"

#include "frontier.hpp"

namespace wayside::tube {
namespace {

/// The cells of work between two reports of progress, each of which may cancel: some milliseconds.
constexpr Cell cells_between_reports = 1U << 16U;

/// Chooses landmarks around the rim of each network, where they lie behind most starts or beyond most goals. On real
/// ground that beats taking the cells furthest apart, which are the ends of high, blind valleys.
class Rims {
 public:
  Rims(const Grid& grid, Networks& networks) : grid_(grid), numbers_(networks.numbered()) {
    for_each_cell([&](Spot at, std::size_t network) {
      if (network == boxes_.size()) boxes_.emplace_back();
      boxes_[network].add(Vec3d{grid.plan(at).x, 0, grid.plan(at).y});
    });
  }

  /// For each network, its cell nearest to the point that is `part` of the way round its box.
  [[nodiscard]] std::vector<Cell> at(double part) const {
    const auto side = [&](double from) { return std::clamp(4 * part - from, 0.0, 1.0); };
    const Vec2d within{side(0) - side(2), side(1) - side(3)};
    std::vector<Cell> cells(boxes_.size());
    std::vector<double> least(boxes_.size(), Box::unbounded);
    for_each_cell([&](Spot spot, std::size_t network) {
      const Box& box = boxes_[network];
      const Vec2d off =
          grid_.plan(spot) - Vec2d{box.min.x + box.size().x * within.x, box.min.z + box.size().z * within.y};
      if (dot(off, off) >= least[network]) return;
      least[network] = dot(off, off);
      cells[network] = grid_.cell(spot);
    });
    return cells;
  }

 private:
  template <class Visit>
  void for_each_cell(Visit visit) const {
    Region{{}, grid_.spot(grid_.size() - 1)}.for_each([&](Spot at) {
      if (const std::uint32_t number = numbers_[grid_.cell(at)]; number != 0) visit(at, number - 1);
    });
  }

  const Grid& grid_;
  std::vector<std::uint32_t> numbers_;
  std::vector<Box> boxes_;
};

}  // namespace

/// Leaves in each node's cost its distance from the nearest source.
void Landmarks::measure(std::span<const Cell> sources, const std::function<void(double)>& progress) {
  units_in_metre_ = 1 / unit_;
  // Here a node's arrival only says whether it is settled.
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    grid_[cell].cost = ceiling;
    grid_[cell].arrival = 0;
  }
  Frontier frontier(grid_.usual_run() / unit_);
  for (const Cell source : sources) frontier.push(grid_[source].cost = 0, source);
  Cell settled = 0;
  while (const auto cell = frontier.pop([&](Cell each) { return grid_[each].arrival != 0; })) {
    if (settled++ % cells_between_reports == 0) progress(static_cast<double>(settled) / grid_.size());
    Node& node = grid_[*cell];
    node.arrival = 1;
    std::array<double, direction_count> costs;
    unsigned gaining = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < direction_count; ++direction) {
      costs[direction] = node.cost + units(*cell, direction);
      gaining |= unsigned{costs[direction] < (&node)[grid_.offset(direction)].cost} << direction;
    }
    for_each_direction(gaining & node.steps, [&](unsigned direction) {
      const Cell next = grid_.neighbor(*cell, direction);
      frontier.push(grid_[next].cost = costs[direction], next);
    });
  }
}

void Landmarks::prepare(unsigned count, Networks& networks, const std::function<void(double)>& progress) {
  if (count == 0) return;
  const Rims rims(grid_, networks);
  const auto in_pass = [&](unsigned pass) {
    return [&progress, pass, count](double part) { progress((pass + part) / (count + 1)); };
  };

  // A rough survey gives the finest unit in which every distance will fit.
  unit_ = grid_.shortest_run() / 16;
  measure(rims.at(0), in_pass(0));
  double radius = 1;
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    if (grid_[cell].steps != 0) radius = std::max(radius, grid_[cell].cost);
  }
  unit_ *= 2.2 * radius / ceiling;

  count_ = count;
  groups_ = (count + group_size - 1) / group_size;
  // Clearing gigabytes takes seconds, so the table grows in steps.
  table_.reserve(grid_.size() * groups_);
  for (Cell cleared = 0; cleared < grid_.size();) {
    in_pass(1)(0);
    cleared = std::min(cleared + cells_between_reports, grid_.size());
    table_.resize(cleared * groups_);
  }
  for (unsigned landmark = 0; landmark < count; ++landmark) {
    measure(rims.at(static_cast<double>(landmark) / count), in_pass(landmark + 1));
    for (Cell cell = 0; cell < grid_.size(); ++cell) set_distance(cell, landmark, static_cast<Units>(grid_[cell].cost));
  }
}

void Landmarks::lower(Cell cell, unsigned landmark, Units to) {
  if (to >= distance(cell, landmark)) return;
  set_distance(cell, landmark, to);
  lowered_.push({landmark, to, cell});
}

void Landmarks::update(std::span<const Change> changes) {
  if (count_ == 0) return;
  for (const Change& change : changes) {
    for_each_direction(grid_[change.cell].steps, [&](unsigned direction) {
      const Cell next = grid_.neighbor(change.cell, direction);
      const Units step = units(change.cell, direction);
      for (unsigned landmark = 0; landmark < count_; ++landmark) {
        lower(change.cell, landmark, distance(next, landmark) + step);
      }
    });
  }
}

void Landmarks::repair(Budget& budget) {
  constexpr std::int64_t units_for_each_cell = 3;
  for (; repairing() && budget.left > 0; budget.left -= std::min(units_for_each_cell, budget.left)) {
    const Lowered top = lowered_.top();
    lowered_.pop();
    if (distance(top.cell, top.landmark) < top.distance) continue;
    for_each_direction(grid_[top.cell].steps, [&](unsigned direction) {
      lower(grid_.neighbor(top.cell, direction), top.landmark, top.distance + units(top.cell, direction));
    });
  }
}

}  // namespace wayside::tube
