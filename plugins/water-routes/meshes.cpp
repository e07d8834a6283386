// What a world shows of water routes: dashed strips, on a flat sea between flat territories.
#include <wayside/object.hpp>
#include <wayside/sdk/territory_art.hpp>

#include "stages.hpp"

namespace wayside::water {

namespace {

Color to_color(sdk::Rgb rgb) {
  const auto part = [&](std::size_t channel) { return static_cast<float>(rgb[channel]) / 255; };
  return {part(0), part(1), part(2)};
}

/// Level rectangles, in the space of the map's origin.
class Quads {
 public:
  Quads(v1::IHost& host, const MapGrid& grid) : host_(host), grid_(grid) {}

  [[nodiscard]] Vec3d at(Vec2d cell) const { return {cell.x * grid_.cell_size.x, 0, cell.y * grid_.cell_size.y}; }

  /// From the middle of one end to the middle of the other.
  void add(Vec3d from, Vec3d to, double width, sdk::Rgb color) {
    host_.check_limit(Limit::vertices, mesh_.positions.size() + 4, "vertices").value();
    const Vec3d left = unit(cross(Vec3d{0, 1, 0}, to - from)) * (width / 2);
    const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
    for (const Vec3d corner : {from - left, to - left, to + left, from + left}) {
      mesh_.positions.push_back(to_float(corner));
      mesh_.normals.push_back({0, 1, 0});
      mesh_.colors.push_back(to_color(color));
    }
    mesh_.add_triangle({first, first + 1, first + 2});
    mesh_.add_triangle({first, first + 2, first + 3});
  }

  void place(const Material& material, std::vector<Placement>& placements) const {
    if (mesh_.triangles.empty()) return;
    const Object object = *make_object(host_, mesh_, {&material, 1});
    placements.push_back({*make_reference(host_, object), Transform::translation(grid_.origin)});
  }

 private:
  v1::IHost& host_;
  MapGrid grid_;
  MeshData mesh_;
};

void place_strips(v1::IHost& host, const WaterRoutes& routes, double width, std::vector<Placement>& placements) {
  const MapGrid grid = routes.map().grid();
  const double cell = std::min(grid.cell_size.x, grid.cell_size.y);
  if (width == 0) width = cell * std::max(0.3, std::max(grid.width, grid.height) / 500.0);
  // Viewers that know no draw order need the strips clear of the sea.
  const Vec3d lift{0, width / 10, 0};
  Quads quads(host, grid);
  for (const WaterRoute& route : routes.routes()) {
    host.check_cancelled().value();
    for (const sdk::Polyline& stretch : sdk::route_stretches(routes, route)) {
      for (const auto& [from, to] : sdk::dashes(stretch, std::max(4 * width / cell, 0.1))) {
        quads.add(quads.at(from) + lift, quads.at(to) + lift, width, sdk::route_color(route));
      }
    }
  }
  quads.place({.name = "water-route", .draw_order = 1}, placements);
}

/// A rectangle for each run of like cells in a row.
void place_land(v1::IHost& host, const TerritoryMap& map, std::vector<Placement>& placements) {
  std::uint64_t runs = map.height();
  for (std::size_t row = 0; row < map.height(); ++row) {
    const auto cells = map.cells().subspan(row * map.width(), map.width());
    for (std::size_t i = 1; i < cells.size(); ++i) runs += cells[i] != cells[i - 1] ? 1U : 0U;
  }
  host.check_limit(Limit::vertices, 4 * runs, "vertices of land and sea").value();

  const std::vector<sdk::Rgb> colors = sdk::distinct_colors(map.graph());
  Quads sea(host, map.grid());
  Quads land(host, map.grid());
  for (std::size_t row = 0; row < map.height(); ++row) {
    const auto cells = map.cells().subspan(row * map.width(), map.width());
    host.check_cancelled().value();
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
      while (end < cells.size() && cells[end] == cells[first]) ++end;
      const auto side = [&](std::size_t column) {
        return sea.at({static_cast<double>(column) - 0.5, static_cast<double>(row)});
      };
      const bool wet = cells[first] == TerritoryMap::water;
      (wet ? sea : land)
          .add(side(first), side(end), map.grid().cell_size.y, wet ? sdk::sea_color : colors[cells[first]]);
    }
  }
  sea.place({.name = "sea"}, placements);
  land.place({.name = "territory"}, placements);
}

/// One sheet under the whole map, for a terrain to rise through.
void place_sea(v1::IHost& host, const MapGrid& grid, std::vector<Placement>& placements) {
  Quads sea(host, grid);
  const double middle = (grid.height - 1) / 2.0;
  sea.add(sea.at({-0.5, middle}), sea.at({grid.width - 0.5, middle}), grid.height * grid.cell_size.y, sdk::sea_color);
  sea.place({.name = "sea"}, placements);
}

}  // namespace

std::vector<Placement> place_meshes(v1::IHost& host, const WaterRoutes& routes, const Parameters& parameters) {
  const std::string_view wanted = parameters.text("meshes");
  std::vector<Placement> placements;
  if (wanted == "all") place_land(host, routes.map(), placements);
  if (wanted == "sea") place_sea(host, routes.map().grid(), placements);
  if (wanted != "none") place_strips(host, routes, parameters.number("strip_width"), placements);
  return placements;
}

}  // namespace wayside::water
