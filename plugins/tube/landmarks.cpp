#include "landmarks.hpp"

#include "frontier.hpp"

namespace wayside::tube {
namespace {

/// Every whole number up to here is a float. It is also the distance of a cell that no landmark reaches.
constexpr float ceiling = 0x1p24F;

/// For each network, its first cell with the highest score.
std::vector<Cell> highest(std::span<const std::uint32_t> networks, std::span<const float> scores) {
  std::vector<Cell> best;
  for (Cell cell = 0; cell < networks.size(); ++cell) {
    if (networks[cell] > best.size()) best.push_back(cell);
    if (networks[cell] != 0 && scores[cell] > scores[best[networks[cell] - 1]]) best[networks[cell] - 1] = cell;
  }
  return best;
}

}  // namespace

float Landmarks::units(Cell from, unsigned direction) const {
  const double exact = std::min<double>(grid_.cost(grid_[from], direction) / unit_, ceiling);
  return static_cast<float>(static_cast<std::int32_t>(exact));
}

void Landmarks::measure(std::span<const Cell> sources, std::vector<float>& distances) const {
  distances.assign(grid_.size(), ceiling);
  std::vector<std::uint8_t> done(grid_.size());
  Frontier frontier(grid_.shortest_run() / unit_);
  for (const Cell source : sources) frontier.push(distances[source] = 0, source);
  while (const auto cell = frontier.pop([&](Cell each) { return done[each] != 0; })) {
    done[*cell] = 1;
    for_each_direction(grid_[*cell].steps, [&](unsigned direction) {
      const Cell next = grid_.neighbor(*cell, direction);
      const float through = distances[*cell] + units(*cell, direction);
      if (through < distances[next]) frontier.push(distances[next] = through, next);
    });
  }
}

void Landmarks::prepare(unsigned count, Networks& networks, const std::function<void(double)>& progress) {
  if (count == 0) return;
  const std::vector<std::uint32_t> numbers = networks.numbered();

  // A rough survey from any cell gives each network's first landmark, and the finest unit that will fit.
  std::vector<float> apart(grid_.size());
  unit_ = grid_.shortest_run() / 16;
  measure(highest(numbers, apart), apart);
  float radius = 1;
  for (const Cell cell : highest(numbers, apart)) radius = std::max(radius, apart[cell]);
  unit_ *= 2.2 * radius / ceiling;

  constexpr std::size_t cache_line = 64;
  count_ = count;
  groups_ = (count + group_size - 1) / group_size;
  storage_.resize(grid_.size() * groups_ + cache_line / sizeof(Group));
  table_ = storage_.data() + (-reinterpret_cast<std::uintptr_t>(storage_.data()) % cache_line) / sizeof(Group);

  // Each further landmark is the cell furthest from those before it.
  std::vector<float> distances;
  for (unsigned landmark = 0; landmark < count; ++landmark) {
    progress((landmark + 1.0) / (count + 1));
    measure(highest(numbers, apart), distances);
    for (Cell cell = 0; cell < grid_.size(); ++cell) {
      set_distance(cell, landmark, distances[cell]);
      apart[cell] = landmark == 0 ? distances[cell] : std::min(apart[cell], distances[cell]);
    }
  }
}

void Landmarks::lower(Cell cell, unsigned landmark, float to) {
  if (to >= distance(cell, landmark)) return;
  set_distance(cell, landmark, to);
  lowered_.push({landmark, to, cell});
}

void Landmarks::update(std::span<const Change> changes) {
  if (count_ == 0) return;
  for (const Change& change : changes) {
    for_each_direction(grid_[change.cell].steps, [&](unsigned direction) {
      const Cell next = grid_.neighbor(change.cell, direction);
      const float step = units(change.cell, direction);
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
