// A heightmap has two files beside it: its legend, and one from which GDAL and a GIS take the same facts.
#include "export.hpp"

#include <wayside/sdk/gis.hpp>
#include <wayside/sdk/number_text.hpp>

namespace wayside::heightmap {

namespace {

using sdk::number_text;

std::string little_endian(std::span<const std::uint16_t> samples) {
  std::string bytes;
  bytes.reserve(2 * samples.size());
  for (const unsigned sample : samples) bytes.append({static_cast<char>(sample), static_cast<char>(sample >> 8U)});
  return bytes;
}

std::string listed(std::span<const double> numbers) {
  std::string text;
  for (const double number : numbers) text.append(text.empty() ? "" : ", ").append(number_text(number));
  return text;
}

std::string auxiliary_xml(const Legend& legend, const sdk::gis::RasterPlace& place) {
  std::string system;
  for (const char c : place.system)
    system += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string{c};
  return "<PAMDataset>\n" + (system.empty() ? "" : "  <SRS>" + system + "</SRS>\n") + "  <GeoTransform>" +
         listed(place.transform()) + "</GeoTransform>\n  <PAMRasterBand band=\"1\">\n    <Offset>" +
         number_text(legend.height_range.x) + "</Offset>\n    <Scale>" + number_text(legend.step()) +
         "</Scale>\n    <UnitType>metre</UnitType>\n  </PAMRasterBand>\n</PAMDataset>\n";
}

std::string envi_header(const Legend& legend, const sdk::gis::RasterPlace& place) {
  std::string text =
      "ENVI\nsamples = " + std::to_string(legend.grid.width) + "\nlines = " + std::to_string(legend.grid.height) +
      "\nbands = 1\nheader offset = 0\nfile type = ENVI Standard\ndata type = 12\ninterleave = bsq\n"
      "byte order = 0\ndata gain values = {" +
      number_text(legend.step()) + "}\ndata offset values = {" + number_text(legend.height_range.x) + "}\n";
  if (legend.zero_is_no_data) text += "data ignore value = 0\n";
  if (!place.is_upright()) return text;
  const std::string numbers = listed({{1, 1, place.corner.x, place.corner.y, place.per_column.x, -place.per_row.y}});
  text += place.is_wgs84 ? "map info = {Geographic Lat/Lon, " + numbers + ", WGS-84}\n"
                         : "map info = {Arbitrary, " + numbers + "}\n";
  std::string system = place.system;
  std::erase_if(system, [](char c) { return c == '{' || c == '}' || c == '\n' || c == '\r'; });
  return system.empty() ? text : text + "coordinate system string = {" + system + "}\n";
}

}  // namespace

Result<Bytes> export_heightmap(v1::IHost& host, const Heightfield& ground, const Request& request) {
  const Levels levels = to_levels(host, ground, request.parameters.numbers("height_range").values);
  const sdk::gis::RasterPlace place = sdk::gis::raster_place(host, ground);
  const std::string name(file_name(request.source));
  std::vector<sdk::gis::Companion> companions{{name + ".toml", legend_text(levels.legend)}};
  if (has_extension(name, "png")) {
    companions.push_back({name + ".aux.xml", auxiliary_xml(levels.legend, place)});
    return sdk::gis::with_companions(host, grey_png(host, levels), companions);
  }
  companions.push_back({name + ".hdr", envi_header(levels.legend, place)});
  return sdk::gis::with_companions(host, little_endian(levels.samples), companions);
}

}  // namespace wayside::heightmap
