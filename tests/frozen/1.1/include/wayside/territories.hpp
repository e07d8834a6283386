// A territory map: a grid whose cells are water or belong to a territory, and the graph of who neighbours whom.
#pragma once

#include <wayside/builder.hpp>
#include <wayside/math.hpp>

namespace wayside {

/// Row 0 is north. Columns run +X and rows +Z.
struct MapCell {
  using Scalar = std::int32_t;
  std::int32_t column = 0;
  std::int32_t row = 0;
  friend constexpr bool operator==(const MapCell&, const MapCell&) = default;
};

/// Where a territory map's cells lie. Their middles are spaced as a heightfield's samples are.
struct MapGrid {
  std::uint32_t width = 0;   ///< Cells in a row.
  std::uint32_t height = 0;  ///< Rows.
  Vec2d cell_size{1, 1};     ///< Along X and along Z, in metres. Above 0.
  Vec3d origin{};            ///< The middle of the north-west cell, at sea level.

  [[nodiscard]] constexpr std::size_t size() const { return std::size_t{width} * height; }
  [[nodiscard]] constexpr bool contains(MapCell cell) const {
    return static_cast<std::uint32_t>(cell.column) < width && static_cast<std::uint32_t>(cell.row) < height;
  }
  /// The cell must be on the grid.
  [[nodiscard]] constexpr std::size_t index(MapCell cell) const {
    return static_cast<std::size_t>(cell.row) * width + static_cast<std::size_t>(cell.column);
  }
  /// At sea level. A whole column and row give the middle of a cell.
  [[nodiscard]] constexpr Vec3d position(double column, double row) const {
    return origin + Vec3d{column * cell_size.x, 0, row * cell_size.y};
  }
  friend constexpr bool operator==(const MapGrid&, const MapGrid&) = default;
};

/// The name and the colour of one territory.
struct Territory {
  std::string name{};
  std::array<std::uint8_t, 3> color{};  ///< sRGB, as in its source. Black where the source has no colours.
  friend bool operator==(const Territory&, const Territory&) = default;
};

/// Two territories, by their numbers, the lower first.
using TerritoryPair = std::array<std::uint32_t, 2>;

/// Who neighbours whom. A continent is a connected group of neighbours.
class TerritoryGraph {
 public:
  static constexpr std::uint32_t unreachable = UINT32_MAX;

  TerritoryGraph(std::size_t territories, std::span<const TerritoryPair> pairs) : neighbors_(territories) {
    for (const auto& [a, b] : pairs) join(a, b);
  }

  /// Makes two territories neighbours.
  void join(std::uint32_t a, std::uint32_t b) {
    insert(neighbors_[a], b);
    insert(neighbors_[b], a);
  }

  [[nodiscard]] std::size_t size() const { return neighbors_.size(); }
  /// In rising order.
  [[nodiscard]] std::span<const std::uint32_t> neighbors(std::uint32_t territory) const {
    return neighbors_[territory];
  }
  /// For each territory, the fewest moves between neighbours that reach it, or `unreachable`.
  [[nodiscard]] std::vector<std::uint32_t> hops_from(std::uint32_t territory) const {
    std::vector<std::uint32_t> hops(size(), unreachable);
    spread(hops, territory, 0, 1);
    return hops;
  }
  /// For each territory, its continent. They are numbered from 0 in the order of their first territories.
  [[nodiscard]] std::vector<std::uint32_t> continents() const {
    std::vector<std::uint32_t> numbers(size(), unreachable);
    std::uint32_t count = 0;
    for (std::uint32_t territory = 0; territory < size(); ++territory) {
      if (numbers[territory] == unreachable) spread(numbers, territory, count++, 0);
    }
    return numbers;
  }
  [[nodiscard]] std::size_t continent_count() const {
    const auto numbers = continents();
    return numbers.empty() ? 0 : std::size_t{*std::max_element(numbers.begin(), numbers.end())} + 1;
  }

 private:
  static void insert(std::vector<std::uint32_t>& list, std::uint32_t territory) {
    const auto at = std::lower_bound(list.begin(), list.end(), territory);
    if (at == list.end() || *at != territory) list.insert(at, territory);
  }
  // Breadth first: `start` gets `value`, and each move adds `step`.
  void spread(std::vector<std::uint32_t>& values, std::uint32_t start, std::uint32_t value, std::uint32_t step) const {
    std::vector<std::uint32_t> queue{start};
    values[start] = value;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const std::uint32_t neighbor : neighbors_[queue[next]]) {
        if (values[neighbor] != unreachable) continue;
        values[neighbor] = values[queue[next]] + step;
        queue.push_back(neighbor);
      }
    }
  }

  std::vector<std::vector<std::uint32_t>> neighbors_;
};

/// A grid whose cells are water or belong to a territory.
class TerritoryMap : public View {
 public:
  static constexpr std::string_view type_name = "territories";
  static constexpr std::uint32_t water = UINT32_MAX;
  static constexpr std::uint32_t longest_side = 1U << 24U;  ///< In cells.

  TerritoryMap() = default;
  explicit TerritoryMap(Content content) : View(std::move(content)) {
    if (!is(type_name)) return;
    grid_ = {value<std::uint32_t>("width"), value<std::uint32_t>("height"), value<Vec2d>("cell_size"),
             value<Vec3d>("origin")};
    cells_ = array<std::uint32_t>("cells");
  }

  [[nodiscard]] const MapGrid& grid() const { return grid_; }
  [[nodiscard]] std::uint32_t width() const { return grid_.width; }
  [[nodiscard]] std::uint32_t height() const { return grid_.height; }
  /// Row after row from the north: a territory's number, or `water`.
  [[nodiscard]] std::span<const std::uint32_t> cells() const { return cells_; }
  /// All that lies off the map is water.
  [[nodiscard]] std::uint32_t at(MapCell cell) const {
    return grid_.contains(cell) ? cells_[grid_.index(cell)] : water;
  }

  [[nodiscard]] std::size_t territory_count() const { return colors().size(); }
  [[nodiscard]] std::vector<Territory> territories() const {
    const auto all_colors = colors();
    std::vector<Territory> list;
    for (const std::string_view name : texts("territory.name")) {
      list.push_back({std::string(name), all_colors[list.size()]});
    }
    return list;
  }
  /// The territories whose cells share a side, in rising order. None do across the map's edge.
  [[nodiscard]] std::span<const TerritoryPair> borders() const { return array<TerritoryPair>("borders"); }
  /// Of land neighbours.
  [[nodiscard]] TerritoryGraph graph() const { return {territory_count(), borders()}; }

 private:
  [[nodiscard]] std::span<const std::array<std::uint8_t, 3>> colors() const {
    return array<std::array<std::uint8_t, 3>>("territory.color");
  }

  MapGrid grid_;
  std::span<const std::uint32_t> cells_;
};

/// A territory map that can still be changed. make_territory_map seals it.
struct TerritoryMapData {
  MapGrid grid{};
  std::vector<std::uint32_t> cells{};  ///< One for each cell of the grid.
  std::vector<Territory> territories{};
};

/// Works out the borders from the cells.
inline Result<TerritoryMap> make_territory_map(Store& store, const TerritoryMapData& data) {
  std::vector<TerritoryPair> borders;
  const auto meet = [&](std::uint32_t a, std::uint32_t b) {
    if (a == b || a == TerritoryMap::water || b == TerritoryMap::water) return;
    const TerritoryPair pair{(std::min)(a, b), (std::max)(a, b)};
    if (borders.empty() || borders.back() != pair) borders.push_back(pair);
  };
  const std::size_t width = data.grid.width;
  for (std::size_t row = 0; row < data.grid.height && data.cells.size() == data.grid.size(); ++row) {
    for (std::size_t column = 0, at = row * width; column < width; ++column, ++at) {
      if (column > 0) meet(data.cells[at - 1], data.cells[at]);
      if (row > 0) meet(data.cells[at - width], data.cells[at]);
    }
  }
  std::sort(borders.begin(), borders.end());
  borders.erase(std::unique(borders.begin(), borders.end()), borders.end());

  std::vector<std::string_view> names;
  std::vector<std::array<std::uint8_t, 3>> colors;
  for (const Territory& territory : data.territories) {
    names.push_back(territory.name);
    colors.push_back(territory.color);
  }
  Builder builder(store, TerritoryMap::type_name);
  builder.value("width", data.grid.width).value("height", data.grid.height);
  builder.value("cell_size", data.grid.cell_size).value("origin", data.grid.origin);
  builder.texts("territory.name", names).copy("territory.color", colors);
  return builder.copy("cells", data.cells).copy("borders", borders).seal<TerritoryMap>();
}

}  // namespace wayside
