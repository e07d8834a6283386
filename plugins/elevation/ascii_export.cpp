// An ESRI ASCII grid, and its .prj file.
#include <charconv>

#include <wayside/notation/paths.hpp>
#include <wayside/sdk/number_text.hpp>
#include <wayside/sdk/text.hpp>

#include "export.hpp"
#include "formats.hpp"

namespace wayside::elevation {

namespace {

using sdk::number_text;

/// The usual -9999, unless that is a height.
float no_data_mark(std::span<const float> heights) {
  for (const float mark : {-9999.F, -99999.F, -999999.F}) {
    if (std::find(heights.begin(), heights.end(), mark) == heights.end()) return mark;
  }
  return std::numeric_limits<float>::lowest();
}

std::string grid_header(v1::IHost& host, const HeightGrid& grid, const sdk::gis::RasterPlace& place) {
  const Vec2d cell{place.per_column.x, -place.per_row.y};
  const std::string header = "ncols " + std::to_string(grid.width) + "\nnrows " + std::to_string(grid.height) +
                             "\nxllcorner " + number_text(place.corner.x) + "\nyllcorner " +
                             number_text(place.corner.y - cell.y * grid.height) + '\n';
  if (std::abs(cell.x - cell.y) <= 1e-9 * cell.x) return header + "cellsize " + number_text(cell.x) + '\n';
  host.warn("the cells are oblong, so the grid has 'dx' and 'dy'; for a program that needs 'cellsize', export to .tif");
  return header + "dx " + number_text(cell.x) + "\ndy " + number_text(cell.y) + '\n';
}

void append_height(std::string& text, float height) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), height).ptr);
}

/// dem.tif and dem.asc share dem.prj, and a file that the content came from is not written over. Whether that is so
/// here, and the file says the right thing already.
bool source_has_projection(v1::IHost& host, const std::string& path, std::string_view projection) {
  const Provenance origin = *host.provenance();
  if (origin.plugin() != "elevation") return false;
  // Only the source's is looked for: to look for the output's would make that a file which the result came from.
  const auto sources = find_beside(host, origin.source(), ".prj");
  const auto folder = host.find(std::string(folder_of(path)) + ".");
  if (!sources || !folder || *sources != absolute_path(folder->path(), file_name(path))) return false;
  const auto old = host.read(*sources);
  return old && sdk::trim(old->chars()) == sdk::trim(projection);
}

}  // namespace

Result<Bytes> write_ascii_grid(v1::IHost& host, const Heightfield& ground, std::string_view path) {
  const sdk::gis::RasterPlace place = sdk::gis::raster_place(host, ground);
  if (!place.is_upright()) {
    return failed("the grid is turned against its coordinate system, which an ASCII grid cannot say; export to .tif");
  }
  const float mark = no_data_mark(ground.heights());
  std::string text = grid_header(host, ground.grid(), place) + "NODATA_value ";
  append_height(text, mark);
  for (std::uint32_t row = 0; row < ground.height(); ++row) {
    if (row % 64 == 0) host.progress(static_cast<double>(row) / ground.height(), "heights").value();
    for (std::uint32_t column = 0; column < ground.width(); ++column) {
      const float height = ground.sample(column, row);
      text += column == 0 ? '\n' : ' ';
      append_height(text, std::isnan(height) ? mark : height);
    }
  }
  text += '\n';

  // There is a .prj in any case, since an older one of that name would misplace the grid.
  const std::string projection =
      as_projection_file(place.system.empty() ? std::string(sdk::gis::unknown_system) : place.system);
  const std::string beside = std::string(path.substr(0, path.rfind('.'))) + ".prj";
  if (source_has_projection(host, beside, projection)) return make_bytes(host, text);
  return sdk::gis::with_companions(host, text, {{{std::string(file_name(beside)), projection + '\n'}}});
}

}  // namespace wayside::elevation
