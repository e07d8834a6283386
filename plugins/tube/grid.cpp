#include "grid.hpp"

namespace wayside::tube {

Grid::Grid(const Heightfield& terrain, double max_grade, double sea_level)
    : layout_(terrain.grid()),
      max_grade_(max_grade),
      sea_level_(sea_level),
      margin_(2 * std::size_t{layout_.width} + 4) {
  if (layout_.size() > (1U << 30U)) throw Failure({Status::over_limit, "tubes are routed on at most 2^30 samples"});
  const auto sane = [](double side) { return side >= 1e-6 && side <= 1e9; };
  if (!sane(layout_.cell_x) || !sane(layout_.cell_z)) {
    throw Failure({Status::invalid, "the terrain's cells must be from 1e-6 to 1e9 m wide; set terrain.cell_size"});
  }
  nodes_.resize(layout_.size() + 2 * margin_);
  for (Cell cell = 0; cell < size(); ++cell) (*this)[cell].height = terrain.heights()[cell];
  for (unsigned direction = 0; direction < direction_count; ++direction) {
    const Vec2d step{step_columns[direction] * layout_.cell_x, step_rows[direction] * layout_.cell_z};
    offsets_[direction] = std::ptrdiff_t{step_rows[direction]} * layout_.width + step_columns[direction];
    squared_runs_[direction] = dot(step, step);
    runs_[direction] = length(step);
  }
}

Steps Grid::ground_steps(Spot from) const {
  const Node* node = &(*this)[cell(from)];
  if (node->height <= sea_level_) return 0;
  unsigned present = 0;
  unsigned allowed = 0;
  for (unsigned direction = 0; direction < direction_count; ++direction) {
    const double height = node[offsets_[direction]].height;
    present |= (height > sea_level_ ? 1U : 0U) << direction;
    allowed |= (gentle(height - node->height, runs_[direction]) ? 1U : 0U) << direction;
  }
  // Beyond the first and last rows lies no-data, but beyond the first and last columns lie other rows.
  constexpr unsigned westward = 0b0011'1000;
  constexpr unsigned eastward = 0b1000'0011;
  if (from.column == 0) present &= ~westward;
  if (!contains({from.column + 1, from.row})) present &= ~eastward;

  constexpr unsigned straight = 0b0101'0101;
  const auto around = static_cast<Steps>(present);
  const unsigned flanked = unsigned{std::rotl(around, 1)} & std::rotr(around, 1);
  return static_cast<Steps>(allowed & present & (straight | flanked));
}

Spot Grid::nearest(Vec2d point) const {
  const auto rounded = [](double at, double count) { return static_cast<int>(std::clamp(at, -1.0, count) + 1.5) - 1; };
  return {rounded(layout_.column(point.x), layout_.width), rounded(layout_.row(point.y), layout_.height)};
}

Region Grid::within(Vec2d low, Vec2d high) const {
  const auto first = [](double at, double count) { return static_cast<int>(std::ceil(std::clamp(at, 0.0, count))); };
  const auto last = [](double at, double count) { return static_cast<int>(std::clamp(at + 1, 0.0, count)) - 1; };
  return {{first(layout_.column(low.x), layout_.width), first(layout_.row(low.y), layout_.height)},
          {last(layout_.column(high.x), layout_.width), last(layout_.row(high.y), layout_.height)}};
}

double Grid::height_at(double column, double row) const {
  constexpr double rim = 1e-7;
  const bool on_grid =
      column > -rim && row > -rim && column < layout_.width - 1 + rim && row < layout_.height - 1 + rim;
  if (!on_grid) return Heightfield::no_data;
  const Spot corner{static_cast<int>(column), static_cast<int>(row)};
  const double across = column - corner.column;
  const double down = row - corner.row;
  const Node* node = &(*this)[cell(corner)];
  const double north_east = node[1].height;
  const double south_west = node[layout_.width].height;
  const bool south_east = across + down > 1;
  const double own = node[south_east ? layout_.width + 1 : 0].height;
  const double height = own + (north_east - own) * (south_east ? 1 - down : across) +
                        (south_west - own) * (south_east ? 1 - across : down);
  if (!std::isnan(height)) return height;

  // On the rim of a missing triangle, a corner that has no weight must not count.
  double sum = 0;
  for (const auto& [value, weight] :
       {std::pair(own, std::abs(1 - across - down)), std::pair(north_east, south_east ? 1 - down : across),
        std::pair(south_west, south_east ? 1 - across : down)}) {
    if (weight > rim) sum += value * weight;
  }
  if (!std::isnan(sum)) return sum;
  return node[(down > 0.5 ? layout_.width : 0) + (across > 0.5 ? 1 : 0)].height;
}

Spot Grid::locate(const Heightfield& patch) const {
  const HeightGrid& own = patch.grid();
  const Spot first = nearest({own.origin_x, own.origin_z});
  const auto falls_on = [&](double columns, double rows) {
    const double column = first.column + columns;
    const double row = first.row + rows;
    return column < layout_.width && row < layout_.height && std::abs(layout_.column(own.x(columns)) - column) < 1e-3 &&
           std::abs(layout_.row(own.z(rows)) - row) < 1e-3;
  };
  if (!contains(first) || !falls_on(0, 0) || !falls_on(own.width - 1.0, own.height - 1.0)) {
    throw Failure({Status::invalid,
                   "each sample of 'patch' must fall on one of the terrain's: give it the terrain's cell size, put its "
                   "origin on a sample, and keep it within the terrain"});
  }
  return first;
}

Region Grid::set_heights(const Heightfield& patch) {
  const Spot first = locate(patch);
  const Spot last{first.column + static_cast<int>(patch.width()) - 1, first.row + static_cast<int>(patch.height()) - 1};
  Box changed;
  const float* next = patch.heights().data();
  Region{first, last}.for_each([&](Spot at) {
    const float height = *next++;
    const float before = std::exchange((*this)[cell(at)].height, height);
    if (before != height && !(std::isnan(before) && std::isnan(height))) changed.add(Vec3d{plan(at).x, 0, plan(at).y});
  });
  if (changed.empty()) return {};
  const Vec2d neighbors = Vec2d{layout_.cell_x, layout_.cell_z} * 1.5;
  return within(Vec2d{changed.min.x, changed.min.z} - neighbors, Vec2d{changed.max.x, changed.max.z} + neighbors);
}

}  // namespace wayside::tube
