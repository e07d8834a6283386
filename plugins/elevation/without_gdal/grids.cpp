// SRTM tiles and ESRI ASCII grids, for a build that has no GDAL.
#include <map>

#include <wayside/sdk/gis.hpp>
#include <wayside/sdk/heights.hpp>
#include <wayside/sdk/text_file.hpp>

#include "../ascii_grid.hpp"
#include "../dataset.hpp"
#include "../placing.hpp"
#include "../srtm.hpp"
#include "projection.hpp"

namespace wayside::elevation {

namespace {

/// Its rows run from north to south.
struct Raster {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Vec2d corner;  ///< The coordinates of the north-west corner of its first cell.
  Vec2d cell;
  std::optional<Projection> projection;
  bool is_placed = true;
  sdk::HeightImport::RowReader read_row;
};

Raster read_tile(v1::IHost& host, const std::string& source) {
  const Bytes bytes = *host.read(source);
  const auto [width, height] = tile_size(bytes.data().size());
  const std::optional<std::string> named = tile_name(file_name(source));
  const std::string name = named.value_or("n00e000");
  const Vec2d south_west{*sdk::parse_number(name.substr(4)) * (name[3] == 'w' ? -1 : 1),
                         *sdk::parse_number(name.substr(1, 2)) * (name[0] == 's' ? -1 : 1)};
  // The outer samples lie on the whole degrees.
  const Vec2d cell{1.0 / (width - 1), 1.0 / (height - 1)};
  const auto read_row = [bytes, columns = width](std::uint32_t column, std::uint32_t row, std::span<double> raw) {
    const auto samples = bytes.data().subspan(2 * (std::size_t{row} * columns + column));
    for (std::size_t i = 0; i < raw.size(); ++i) {
      const auto sample = static_cast<std::int16_t>(samples[2 * i] << 8U | samples[2 * i + 1]);
      raw[i] = sample == INT16_MIN ? Heightfield::no_data : static_cast<double>(sample);
    }
  };
  const auto wgs84 = parse_projection(sdk::gis::wgs84_system);
  return {width, height, south_west + Vec2d{-cell.x / 2, 1 + cell.y / 2}, cell, wgs84, named.has_value(), read_row};
}

std::optional<Projection> projection_beside(v1::IHost& host, const std::string& source) {
  const auto path = find_beside(host, source, ".prj");
  if (!path) return std::nullopt;
  auto projection = parse_projection(sdk::read_text(host, *path)->text);
  if (!projection) host.error("the .prj file beside it holds no coordinate system that can be read; it is ignored");
  return projection;
}

Raster read_ascii_grid(v1::IHost& host, const Request& request) {
  const auto file = *sdk::read_text(host, request.source, {.encoding = request.parameters.text("encoding")});
  // It now has a line for each keyword, the last of which is that for no-data, and then a line for each row.
  const auto text = std::make_shared<const std::string>(checked_ascii_grid(host, file.text));
  std::map<std::string_view, double> header;
  std::vector<std::string_view> rows;
  for (std::string_view rest = *text; !rest.empty();) {
    std::string_view line = sdk::take_field(rest, '\n');
    if (header.contains("nodata_value")) {
      rows.push_back(line);
    } else {
      const std::string_view keyword = sdk::take_field(line, ' ');
      header[keyword] = *sdk::parse_number(line);
    }
  }
  Raster raster{static_cast<std::uint32_t>(header["ncols"]), static_cast<std::uint32_t>(header["nrows"])};
  raster.cell =
      header.contains("cellsize") ? Vec2d{header["cellsize"], header["cellsize"]} : Vec2d{header["dx"], header["dy"]};
  const Vec2d northwards{0, raster.cell.y * raster.height};
  if (header.contains("xllcorner") && header.contains("yllcorner")) {
    raster.corner = Vec2d{header["xllcorner"], header["yllcorner"]} + northwards;
  } else if (header.contains("xllcenter") && header.contains("yllcenter")) {
    raster.corner = Vec2d{header["xllcenter"], header["yllcenter"]} - raster.cell / 2.0 + northwards;
  }
  raster.projection = projection_beside(host, request.source);
  raster.read_row = [text, rows, none = header["nodata_value"]](std::uint32_t column, std::uint32_t row,
                                                                std::span<double> raw) {
    std::string_view rest = rows[row];
    for (; column > 0; --column) sdk::take_field(rest, ' ');
    for (double& height : raw) {
      height = *sdk::parse_number(sdk::take_field(rest, ' '));
      if (height == none) height = Heightfield::no_data;
    }
  };
  if (find_beside(host, request.source + ".", ".aux.xml")) {
    host.warn("the .aux.xml file beside it is read only through GDAL; any scale or no-data value in it is ignored");
  }
  return raster;
}

Vec2d cell_size(v1::IHost& host, const Raster& raster, double north) {
  if (!raster.is_placed) warn_of_unplaced_tile(host);
  Vec2d scale{1, 1};
  if (raster.projection) {
    scale = raster.projection->ground_scale(north);
  } else if (looks_like_degrees(raster.corner, raster.cell.x)) {
    scale = assume_degrees(host, north);
  }
  return {std::abs(raster.cell.x * scale.x), std::abs(raster.cell.y * scale.y)};
}

double height_unit(v1::IHost& host, const Projection& projection) {
  if (projection.height_unit) return *projection.height_unit;
  const double per_metre = sdk::parse_number(projection.z_units).value_or(0);
  return per_metre > 0 ? 1 / per_metre : metres_in(host, projection.z_units);
}

/// Empty if they are unknown.
std::vector<Vec2d> degrees_of(const sdk::Georeference& place, const Raster& raster) {
  if (!raster.projection) {
    return looks_like_degrees(raster.corner, raster.cell.x) ? sdk::lattice_coordinates(place, 2) : std::vector<Vec2d>();
  }
  std::vector<Vec2d> points = sdk::lattice_coordinates(place, raster.projection->is_geographic ? 2 : lattice_side);
  for (Vec2d& point : points) {
    const std::optional<Vec2d> degrees = raster.projection->to_wgs84(point);
    if (!degrees || !std::isfinite(degrees->x + degrees->y)) return {};
    point = *degrees;
  }
  return points;
}

}  // namespace

Result<Heightfield> read_dataset(v1::IHost& host, const Request& request, Format format) {
  if (format != Format::srtm && format != Format::ascii_grid) {
    return failed(
        "this build of Wayside has no GDAL, so it reads only .hgt and .asc elevation files; convert this one, "
        "as with 'gdal_translate -of AAIGrid FILE ground.asc'");
  }
  if (const std::int64_t band = request.parameters.integer("band", 1); band > 1) {
    return failed("there is no band " + std::to_string(band) + " in 1");
  }
  const Raster raster = format == Format::srtm ? read_tile(host, request.source) : read_ascii_grid(host, request);
  const sdk::HeightImport heights(request.parameters, raster.width, raster.height);
  const sdk::SampleWindow& window = heights.window();
  sdk::SampleUnits units{.scale = raster.projection ? height_unit(host, *raster.projection) : 1};
  if (!heights.has_cell_size()) {
    units.cell_size = cell_size(host, raster, raster.corner.y - (window.row + window.height / 2.0) * raster.cell.y);
  }
  auto ground = heights.read(host, units, raster.read_row);
  if (!ground || !raster.is_placed) return ground;

  const Vec2d first = raster.corner + Vec2d{(window.column + 0.5) * raster.cell.x, -(window.row + 0.5) * raster.cell.y};
  sdk::Georeference place = sdk::georeference_of_grid(ground->grid(), first, {raster.cell.x, 0}, {0, -raster.cell.y});
  const auto& [north_west, north_east, south_west] = place.coordinates;
  if (!std::isnormal(cross(north_east - north_west, south_west - north_west))) return ground;
  if (raster.projection) place.system = raster.projection->text;
  place.degrees = degrees_of(place, raster);
  return placed(host, *ground, place, request.parameters);
}

}  // namespace wayside::elevation
