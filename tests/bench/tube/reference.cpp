#include "reference.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace wayside::bench {
namespace {

struct Step {
  double cost = 0;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step, boost::no_property,
                                                 std::uint32_t, std::uint32_t>;
constexpr double endless = std::numeric_limits<double>::max();

Graph make_graph(const Heightfield& terrain, double max_grade) {
  const HeightGrid& grid = terrain.grid();
  const auto height = [&](std::uint32_t column, std::uint32_t row) -> double {
    return column < grid.width && row < grid.height ? terrain.sample(column, row) : Heightfield::no_data;
  };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  std::vector<Step> steps;
  for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
    const std::uint32_t column = cell % grid.width;
    const std::uint32_t row = cell / grid.width;
    for (const std::uint32_t to_row : {row - 1, row, row + 1}) {
      for (const std::uint32_t to_column : {column - 1, column, column + 1}) {
        const double run = length(Vec2d{to_column == column ? 0 : grid.cell_x, to_row == row ? 0 : grid.cell_z});
        const double rise = height(to_column, to_row) - height(column, row);
        const bool flanked = !std::isnan(height(to_column, row) + height(column, to_row));
        if (run > 0 && flanked && std::abs(rise) <= max_grade * run + 1e-9) {
          ends.emplace_back(cell, static_cast<std::uint32_t>(grid.index(to_column, to_row)));
          steps.push_back({length(Vec2d{run, rise})});
        }
      }
    }
  }
  return {boost::edges_are_sorted, ends.begin(), ends.end(), steps.begin(), static_cast<std::uint32_t>(grid.size())};
}

class Octile : public boost::astar_heuristic<Graph, double> {
 public:
  Octile(const HeightGrid& grid, std::uint32_t goal)
      : grid_(grid),
        column_(static_cast<int>(goal % grid.width)),
        row_(static_cast<int>(goal / grid.width)),
        saving_(grid.cell_x + grid.cell_z - std::hypot(grid.cell_x, grid.cell_z)) {}

  double operator()(std::uint32_t cell) const {
    const int columns = std::abs(static_cast<int>(cell % grid_.width) - column_);
    const int rows = std::abs(static_cast<int>(cell / grid_.width) - row_);
    return columns * grid_.cell_x + rows * grid_.cell_z - std::min(columns, rows) * saving_;
  }

 private:
  HeightGrid grid_;
  int column_, row_;
  double saving_;
};

/// Boost's searches stop only by an exception.
struct Arrived : std::exception {};

struct Visitor : boost::default_astar_visitor {
  std::uint32_t goal = 0;
  std::vector<std::uint32_t>* touched = nullptr;

  void discover_vertex(std::uint32_t cell, const Graph& /*graph*/) const {
    if (touched != nullptr) touched->push_back(cell);
  }
  void examine_vertex(std::uint32_t cell, const Graph& /*graph*/) const {
    if (cell == goal) throw Arrived();
  }
};

}  // namespace

struct BoostRouter::State {
  HeightGrid grid;
  Graph graph;
  std::vector<std::uint32_t> before = std::vector<std::uint32_t>(grid.size());
  std::vector<double> distances = std::vector<double>(grid.size());
  std::vector<double> ranks = std::vector<double>(grid.size());
  std::vector<boost::default_color_type> colors = std::vector<boost::default_color_type>(grid.size());
  std::optional<std::vector<std::uint32_t>> touched;  // Unset if any cell may be.
  std::vector<std::uint32_t> route;

  auto options(std::uint32_t goal) {
    return boost::weight_map(boost::get(&Step::cost, graph))
        .predecessor_map(before.data())
        .distance_map(distances.data())
        .rank_map(ranks.data())
        .color_map(colors.data())
        .visitor(Visitor{{}, goal, touched ? &*touched : nullptr});
  }
  void reset(std::uint32_t cell) {
    distances[cell] = ranks[cell] = endless;
    colors[cell] = boost::white_color;
  }
  double trace(std::uint32_t start, std::uint32_t goal) {
    route.assign(1, goal);
    while (route.back() != start) route.push_back(before[route.back()]);
    return distances[goal];
  }
};

BoostRouter::BoostRouter(const Heightfield& terrain, double max_grade)
    : state_(std::make_unique<State>(State{terrain.grid(), make_graph(terrain, max_grade)})) {}
BoostRouter::~BoostRouter() = default;

std::optional<double> BoostRouter::search(std::uint32_t start, std::uint32_t goal) try {
  state_->touched.reset();
  boost::astar_search(state_->graph, start, Octile(state_->grid, goal), state_->options(goal));
  return std::nullopt;
} catch (const Arrived&) {
  return state_->trace(start, goal);
}

std::optional<double> BoostRouter::search_again(std::uint32_t start, std::uint32_t goal) try {
  State& state = *state_;
  if (!state.touched) {
    for (std::uint32_t cell = 0; cell < state.grid.size(); ++cell) state.reset(cell);
    state.touched.emplace();
  }
  for (const std::uint32_t cell : *state.touched) state.reset(cell);
  state.touched->clear();
  const Octile estimate(state.grid, goal);
  state.distances[start] = 0;
  state.ranks[start] = estimate(start);
  boost::astar_search_no_init(state.graph, start, estimate, state.options(goal));
  return std::nullopt;
} catch (const Arrived&) {
  return state_->trace(start, goal);
}

std::vector<std::uint32_t> BoostRouter::networks() const {
  std::vector<std::uint32_t> labels(state_->grid.size(), UINT32_MAX);
  for (std::uint32_t first = 0; first < labels.size(); ++first) {
    for (std::vector<std::uint32_t> stack{first}; !stack.empty();) {
      const std::uint32_t cell = stack.back();
      stack.pop_back();
      if (labels[cell] != UINT32_MAX) continue;
      labels[cell] = first;
      const auto [begin, end] = boost::adjacent_vertices(cell, state_->graph);
      stack.insert(stack.end(), begin, end);
    }
  }
  return labels;
}

}  // namespace wayside::bench
