// The graph: a node for each sample of a heightfield, and up to eight steps from each.
#pragma once

#include <bit>

#include <wayside/heightfield.hpp>

namespace wayside::tube {

constexpr Vec2d plan_of(Vec3d point) { return {point.x, point.z}; }

/// A sample, by its index in the heightfield.
using Cell = std::uint32_t;

/// A set of directions, one bit each. They run clockwise from east, so the odd ones are diagonal.
using Steps = std::uint8_t;
constexpr unsigned direction_count = 8;
constexpr std::array<int, direction_count> step_columns{1, 1, 0, -1, -1, -1, 0, 1};
constexpr std::array<int, direction_count> step_rows{0, 1, 1, 1, 0, -1, -1, -1};
constexpr unsigned opposite(unsigned direction) { return direction ^ 4U; }
constexpr bool has(Steps steps, unsigned direction) { return ((unsigned{steps} >> direction) & 1U) != 0; }

template <class Visit>
void for_each_direction(unsigned steps, Visit visit) {
  for (; steps != 0; steps &= steps - 1) visit(static_cast<unsigned>(std::countr_zero(steps)));
}

/// A column and a row, which need not be on the grid.
struct Spot {
  int column = 0;
  int row = 0;
  friend constexpr bool operator==(const Spot&, const Spot&) = default;
};

/// The direction from one spot to a neighbour.
constexpr unsigned direction_to(Spot from, Spot to) {
  constexpr std::array<unsigned, 9> by_offset{5, 6, 7, 4, 0, 0, 3, 2, 1};
  const int offset = 3 * (to.row - from.row + 1) + to.column - from.column + 1;
  return by_offset[static_cast<std::size_t>(offset)];
}

/// A rectangle of samples, both corners included.
struct Region {
  Spot first;
  Spot last{-1, -1};

  template <class Visit>
  void for_each(Visit visit) const {
    for (int row = first.row; row <= last.row; ++row) {
      for (int column = first.column; column <= last.column; ++column) visit(Spot{column, row});
    }
  }
};

/// The search keeps its state beside the ground's, so that looking at a neighbour touches one cache line.
struct Node {
  double cost = 0;  ///< The search's.
  float height = Heightfield::no_data;
  std::uint16_t mark = 0;    ///< The search's.
  std::uint8_t arrival = 0;  ///< The search's.
  Steps steps = 0;           ///< A step is allowed both ways or neither.
};

/// A cell whose steps, or their costs, an edit has changed.
struct Change {
  Cell cell = 0;
  bool lost_step = false;
};

/// The work that a query may still do, in units of one cell expanded.
struct Budget {
  std::int64_t left = 0;
};

class Grid {
 public:
  /// Has the terrain's heights, and no steps yet. A sample at or below `sea_level` never gets any.
  Grid(const Heightfield& terrain, double max_grade, double sea_level);

  [[nodiscard]] const HeightGrid& layout() const { return layout_; }
  [[nodiscard]] Cell size() const { return static_cast<Cell>(layout_.size()); }
  [[nodiscard]] double max_grade() const { return max_grade_; }
  [[nodiscard]] std::size_t bytes() const { return nodes_.capacity() * sizeof(Node); }

  Node& operator[](Cell cell) { return nodes_[margin_ + cell]; }
  const Node& operator[](Cell cell) const { return nodes_[margin_ + cell]; }
  /// From a node to its neighbour. That can be read for any node and direction, but means nothing without a step.
  [[nodiscard]] std::ptrdiff_t offset(unsigned direction) const { return offsets_[direction]; }
  [[nodiscard]] Cell neighbor(Cell cell, unsigned direction) const {
    return static_cast<Cell>(cell + offsets_[direction]);
  }
  /// A step's length on level ground.
  [[nodiscard]] double run(unsigned direction) const { return runs_[direction]; }
  [[nodiscard]] double cost(const Node& from, unsigned direction) const {
    const double rise = double{(&from)[offsets_[direction]].height} - from.height;
    return std::sqrt(squared_runs_[direction] + rise * rise);
  }
  [[nodiscard]] double shortest_run() const { return std::min(layout_.cell_x, layout_.cell_z); }
  /// A run that no step's is far above, however oblong the cells are.
  [[nodiscard]] double usual_run() const {
    return std::max(shortest_run(), std::max(layout_.cell_x, layout_.cell_z) / 2);
  }
  [[nodiscard]] bool gentle(double rise, double run) const { return std::abs(rise) <= max_grade_ * run + 1e-9; }
  /// The steps that the ground allows, whatever stands on it.
  [[nodiscard]] Steps ground_steps(Spot from) const;

  [[nodiscard]] bool contains(Spot spot) const {
    return static_cast<unsigned>(spot.column) < layout_.width && static_cast<unsigned>(spot.row) < layout_.height;
  }
  [[nodiscard]] bool has_data(Spot spot) const { return contains(spot) && !std::isnan((*this)[cell(spot)].height); }
  /// Whether it has data, and is above the sea.
  [[nodiscard]] bool dry(Spot spot) const { return contains(spot) && (*this)[cell(spot)].height > sea_level_; }
  /// Whether a step to a neighbour, however steep, keeps to dry ground. A diagonal needs both samples beside it.
  [[nodiscard]] bool dry(Spot from, Spot to) const {
    return dry(to) && dry({from.column, to.row}) && dry({to.column, from.row});
  }
  [[nodiscard]] Cell cell(Spot spot) const {
    return static_cast<Cell>(spot.row) * layout_.width + static_cast<Cell>(spot.column);
  }
  [[nodiscard]] Spot spot(Cell cell) const {
    return {static_cast<int>(cell % layout_.width), static_cast<int>(cell / layout_.width)};
  }
  /// In metres: x and z.
  [[nodiscard]] Vec2d plan(Spot spot) const { return {layout_.x(spot.column), layout_.z(spot.row)}; }
  [[nodiscard]] Vec3d position(Spot spot) const { return {plan(spot).x, (*this)[cell(spot)].height, plan(spot).y}; }
  /// Just off the grid for a point that is off it.
  [[nodiscard]] Spot nearest(Vec2d point) const;
  /// The samples in a rectangle of metres.
  [[nodiscard]] Region within(Vec2d low, Vec2d high) const;

  /// In the heightfield's own triangles, at a column and row with fractions. Where a triangle is missing, that of the
  /// nearest sample. NaN if that has none, and off the grid.
  [[nodiscard]] double height_at(double column, double row) const;
  [[nodiscard]] double height_at(Vec2d point) const { return height_at(layout_.column(point.x), layout_.row(point.y)); }

  /// Where a patch lies. Throws Failure unless its samples fall on the grid's.
  [[nodiscard]] Spot locate(const Heightfield& patch) const;
  /// Takes a patch's heights. Gives the samples whose steps have to be worked out again.
  Region set_heights(const Heightfield& patch);

 private:
  HeightGrid layout_;
  double max_grade_;
  double sea_level_;
  std::size_t margin_;
  std::vector<Node> nodes_;
  std::array<std::ptrdiff_t, direction_count> offsets_{};
  std::array<double, direction_count> runs_{};
  std::array<double, direction_count> squared_runs_{};
};

/// Walks the chain of neighbouring samples that stays within half a cell of a straight line.
class DigitalLine {
 public:
  DigitalLine(Spot from, Spot to)
      : at_(from),
        sign_{to.column < from.column ? -1 : 1, to.row < from.row ? -1 : 1},
        columns_(std::abs(to.column - from.column)),
        rows_(std::abs(to.row - from.row)),
        column_error_(steps() / 2),
        row_error_(column_error_) {}

  [[nodiscard]] std::int64_t steps() const { return std::max(columns_, rows_); }
  [[nodiscard]] Spot at() const { return at_; }
  /// Gives the direction taken.
  unsigned advance() {
    const Spot from = at_;
    at_.column += carry(column_error_, columns_) * sign_.column;
    at_.row += carry(row_error_, rows_) * sign_.row;
    return direction_to(from, at_);
  }

 private:
  int carry(std::int64_t& error, std::int64_t by) const {
    error += by;
    const int over = error >= steps() ? 1 : 0;
    error -= over * steps();
    return over;
  }

  Spot at_;
  Spot sign_;
  std::int64_t columns_, rows_, column_error_, row_error_;
};

}  // namespace wayside::tube
