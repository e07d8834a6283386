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

/// The default is what a 24-bit depth buffer tells apart with the whole map in view, if the near plane is no closer
/// than 1/500 of its size.
double gap_between_surfaces(const MapGrid& grid, double given) {
  return given > 0 ? given : std::max(grid.width * grid.cell_size.x, grid.height * grid.cell_size.y) / 20'000;
}

void place_mesh(v1::IHost& host, const MapGrid& grid, const MeshData& mesh, const Material& material,
                std::vector<Placement>& placements) {
  if (mesh.triangles.empty()) return;
  const Object object = *make_object(host, mesh, {&material, 1});
  placements.push_back({*make_reference(host, object), Transform::translation(grid.origin)});
}

/// Level rectangles, in the space of the map's origin.
class Quads {
 public:
  Quads(v1::IHost& host, const MapGrid& grid, double height) : host_(host), grid_(grid), height_(height) {}

  [[nodiscard]] Vec3d at(Vec2d cell) const { return {cell.x * grid_.cell_size.x, height_, cell.y * grid_.cell_size.y}; }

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
    place_mesh(host_, grid_, mesh_, material, placements);
  }

 private:
  v1::IHost& host_;
  MapGrid grid_;
  double height_;
  MeshData mesh_;
};

void place_strips(v1::IHost& host, const WaterRoutes& routes, double width, double sea_height, double gap,
                  std::vector<Placement>& placements) {
  const MapGrid grid = routes.map().grid();
  const double cell = std::min(grid.cell_size.x, grid.cell_size.y);
  if (width == 0) width = cell * std::max(0.3, std::max(grid.width, grid.height) / 500.0);
  // Viewers that know no draw order need the strips clear of the sea.
  Quads quads(host, grid, sea_height + std::max(width / 10, gap));
  for (const WaterRoute& route : routes.routes()) {
    host.check_cancelled().value();
    for (const sdk::Polyline& stretch : sdk::route_stretches(routes, route)) {
      for (const auto& [from, to] : sdk::dashes(stretch, std::max(4 * width / cell, 0.1))) {
        quads.add(quads.at(from), quads.at(to), width, sdk::route_color(route));
      }
    }
  }
  quads.place({.name = "water-route", .draw_order = 1}, placements);
}

/// A rectangle for each run of like cells in a row.
void place_cells(v1::IHost& host, const TerritoryMap& map, double height, bool with_water,
                 std::vector<Placement>& placements) {
  std::uint64_t runs = map.height();
  for (std::size_t row = 0; row < map.height(); ++row) {
    const auto cells = map.cells().subspan(row * map.width(), map.width());
    for (std::size_t i = 1; i < cells.size(); ++i) runs += cells[i] != cells[i - 1] ? 1U : 0U;
  }
  host.check_limit(Limit::vertices, 4 * runs, "vertices of land and sea").value();

  const std::vector<sdk::Rgb> colors = sdk::distinct_colors(map.graph());
  Quads sea(host, map.grid(), height);
  Quads land(host, map.grid(), height);
  for (std::size_t row = 0; row < map.height(); ++row) {
    const auto cells = map.cells().subspan(row * map.width(), map.width());
    host.check_cancelled().value();
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
      while (end < cells.size() && cells[end] == cells[first]) ++end;
      const auto side = [&](std::size_t column) {
        return sea.at({static_cast<double>(column) - 0.5, static_cast<double>(row)});
      };
      const bool wet = cells[first] == TerritoryMap::water;
      if (wet && !with_water) continue;
      (wet ? sea : land)
          .add(side(first), side(end), map.grid().cell_size.y, wet ? sdk::sea_color : colors[cells[first]]);
    }
  }
  sea.place({.name = "sea"}, placements);
  land.place({.name = "territory"}, placements);
}

void place_sea(v1::IHost& host, const TerritoryMap& map, double gap, std::vector<Placement>& placements) {
  // Flat land goes between this and the terrain.
  MeshData mesh = sea_surface(host, map, gap, -2 * gap);
  mesh.normals.assign(mesh.positions.size(), {0, 1, 0});
  mesh.colors.assign(mesh.positions.size(), to_color(sdk::sea_color));
  place_mesh(host, map.grid(), mesh, {.name = "sea"}, placements);
}

}  // namespace

std::vector<Placement> place_meshes(v1::IHost& host, const WaterRoutes& routes, const Parameters& parameters) {
  const std::string_view wanted = parameters.text("meshes");
  std::vector<Placement> placements;
  const TerritoryMap map = routes.map();
  const double gap = gap_between_surfaces(map.grid(), parameters.number("sea_lift"));
  const bool raised_sea = wanted == "sea" || (wanted == "all" && map.value<bool>("from_terrain"));
  if (raised_sea) place_sea(host, map, gap, placements);
  if (wanted == "all") place_cells(host, map, raised_sea ? -gap : 0, !raised_sea, placements);
  if (wanted != "none")
    place_strips(host, routes, parameters.number("strip_width"), raised_sea ? gap : 0, gap, placements);
  return placements;
}

}  // namespace wayside::water
