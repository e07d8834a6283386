#include <wayside/sdk/gis.hpp>

namespace wayside::sdk::gis {

namespace {

/// The parts of well-known text between the commas that lie outside all brackets and quotes.
std::vector<std::string_view> outermost_parts(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    quoted = quoted != (text[i] == '"');
    if (quoted) continue;
    if (text[i] == '[') ++depth;
    if (text[i] == ']') --depth;
    if (text[i] != ',' || depth != 0) continue;
    parts.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  parts.push_back(text.substr(start));
  return parts;
}

/// Heights are written in metres, so a system that measures them otherwise keeps only its horizontal part.
std::string with_heights_in_metres(const std::string& system) {
  // ESRI lists the two systems. The standard puts them into a compound, after its name.
  const bool compound = system.starts_with("COMP");
  const auto parts = outermost_parts(std::string_view(system).substr(compound ? system.find('[') + 1 : 0));
  const std::size_t horizontal = compound ? 1 : 0;
  if (parts.size() < horizontal + 2) return system;
  const std::string_view vertical = parts[horizontal + 1];
  const std::string_view unit = vertical.substr(std::min(vertical.find("UNIT["), vertical.size()));
  const bool metres = unit.starts_with(R"(UNIT["met)") || unit.starts_with(R"(UNIT["Met)");
  return metres ? system : std::string(parts[horizontal]);
}

bool is_in_wgs84(const Georeference& place) { return place.degrees == lattice_coordinates(place, 2); }

/// Coordinates of no named system will be read as metres. After `cell_size`, they are not.
bool is_to_scale(const Georeference& place) {
  const auto agree = [&](std::size_t corner) {
    const double metres = length(place.corners[corner] - place.corners[0]);
    return std::abs(length(place.coordinates[corner] - place.coordinates[0]) - metres) <= 1e-6 * metres;
  };
  return agree(1) && agree(2);
}

}  // namespace

bool is_own_system(std::string_view system) {
  return system.starts_with(R"(LOCAL_CS["Wayside")") || system.starts_with(R"(ENGCRS["Wayside")");
}

Georeference written_georeference(const Heightfield& ground) {
  if (std::optional<Georeference> place = georeference_of(ground)) {
    place->system = place->system.empty() && is_in_wgs84(*place) ? std::string(wgs84_system)
                                                                 : with_heights_in_metres(place->system);
    if (!place->system.empty() || is_to_scale(*place)) return *std::move(place);
  }
  const HeightGrid& grid = ground.grid();
  Georeference own = georeference_of_grid(grid, {grid.origin_x, -grid.origin_z}, {grid.cell_x, 0}, {0, -grid.cell_z});
  own.system = own_system;
  return own;
}

bool RasterPlace::is_upright() const {
  return std::abs(per_column.y) < 1e-12 * per_column.x && std::abs(per_row.x) < -1e-12 * per_row.y;
}

std::array<double, 6> RasterPlace::transform() const {
  return {corner.x, per_column.x, per_row.x, corner.y, per_column.y, per_row.y};
}

RasterPlace raster_place(v1::IHost& host, const Heightfield& ground) {
  const HeightGrid& grid = ground.grid();
  const Georeference place = written_georeference(ground);
  if (place.system.empty() && !place.degrees.empty()) {
    host.warn("the terrain's coordinate system has no well-known text, so the file names none; assign it in your GIS");
  }
  const auto at = [&](double column, double row) {
    return to_coordinates(place, {grid.x(column - 0.5), grid.z(row - 0.5)});
  };
  const Vec2d corner = at(0, 0);
  // Where the coordinates are true metres, the cells are known without rounding.
  const auto tidied = [](Vec2d step, Vec2d cell) { return length(step - cell) < 1e-9 * length(cell) ? cell : step; };
  return {corner, tidied((at(grid.width, 0) - corner) / (1.0 * grid.width), {grid.cell_x, 0}),
          tidied((at(0, grid.height) - corner) / (1.0 * grid.height), {0, -grid.cell_z}), place.system,
          is_in_wgs84(place)};
}

}  // namespace wayside::sdk::gis
