#include "legend.hpp"

#include <wayside/notation/toml.hpp>
#include <wayside/sdk/number_text.hpp>

namespace wayside::heightmap {

namespace {

std::string toml_pair(Vec2d pair) { return '[' + sdk::number_text(pair.x) + ", " + sdk::number_text(pair.y) + ']'; }

std::string toml_pairs(std::span<const Vec2d> pairs) {
  std::string text = "[\n";
  for (const Vec2d pair : pairs) text.append("  ").append(toml_pair(pair)).append(",\n");
  return text + ']';
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += (c >= 0 && c < ' ') || c == '\x7F' ? ' ' : c;  // Well-known text needs no line ends.
  }
  return quoted + '"';
}

/// `count` is 0 for any number of them. One pair is written [a, b], and more are written [[a, b], ...].
std::vector<Vec2d> pairs_at(const TomlTable& table, const std::string& key, std::size_t count) {
  const std::string example = count == 1 ? "[0, 100]" : "[[0, 0], [100, 0], [0, 100]]";
  table.require(key, example);
  const Value value = *table.value(key);
  const Numbers* numbers = value.get<Numbers>();
  if (numbers == nullptr || numbers->columns != (count == 1 ? 1 : 2) ||
      (count != 0 && numbers->values.size() != 2 * count) ||
      !std::all_of(numbers->values.begin(), numbers->values.end(), [](double each) { return std::isfinite(each); })) {
    table.reject(key, "'" + key + "' must be numbers in the form " + example);
  }
  std::vector<Vec2d> pairs;
  for (std::size_t i = 0; i < numbers->values.size(); i += 2) {
    pairs.push_back({numbers->values[i], numbers->values[i + 1]});
  }
  return pairs;
}

std::uint32_t count_at(const TomlTable& table, std::string_view key) {
  table.require(key, "513");
  return static_cast<std::uint32_t>(*table.integer(key, 1, UINT32_MAX));
}

sdk::Georeference read_georeference(v1::IHost& host, const TomlTable& table) {
  table.allow_only({"system", "corners", "coordinates", "degrees"});
  sdk::Georeference place{.system = table.text("system")};
  std::ranges::copy(pairs_at(table, "corners", 3), place.corners.begin());
  std::ranges::copy(pairs_at(table, "coordinates", 3), place.coordinates.begin());
  if (table.has("degrees")) place.degrees = pairs_at(table, "degrees", 0);
  // The library checks a georeference as it reads one.
  Builder trial(host, *make_heightfield(host, {1, 1}, std::array{0.F}));
  try {
    return *sdk::georeference_of(*sdk::set_georeference(trial, place).seal());
  } catch (const Failure& broken) {
    table.reject({}, broken.error().message);
  }
}

void check_fit(const Legend& legend, const Samples& samples, const std::string& source) {
  const auto size = [](std::uint32_t width, std::uint32_t height) {
    return std::to_string(width) + " x " + std::to_string(height);
  };
  const std::string name = "'" + std::string(file_name(source)) + ".toml'";
  if (!samples.has_16_bits) {
    throw Failure(failed(name + " describes samples of 16 bits, and these are not; save them so, or remove that file"));
  }
  if (samples.width != legend.grid.width || samples.height != legend.grid.height) {
    throw Failure(failed("it has " + size(samples.width, samples.height) + " samples, but " + name + " describes " +
                         size(legend.grid.width, legend.grid.height) + "; correct or remove that file"));
  }
}

}  // namespace

std::string legend_text(const Legend& legend) {
  const HeightGrid& grid = legend.grid;
  std::string text = "format = 1\ncolumns = " + std::to_string(grid.width) + "\nrows = " + std::to_string(grid.height);
  text += "\ncell_size = " + toml_pair({grid.cell_x, grid.cell_z}) + "  # Metres between columns, and between rows.";
  text += "\norigin = " + toml_pair({grid.origin_x, grid.origin_z}) + "  # The x and z of the north-west sample.";
  text += "\nheight_range = " + toml_pair(legend.height_range) + "  # Metres at the samples 0 and 65535.\n";
  if (legend.zero_is_no_data) text += "zero_is_no_data = true\n";
  if (!legend.place) return text;
  text += "\n[georeference]\nsystem = " + toml_string(legend.place->system);
  text += "\ncorners = " + toml_pairs(legend.place->corners);
  text += "\ncoordinates = " + toml_pairs(legend.place->coordinates) + '\n';
  if (!legend.place->degrees.empty()) text += "degrees = " + toml_pairs(legend.place->degrees) + '\n';
  return text;
}

std::optional<Legend> find_legend(v1::IHost& host, const std::string& source) {
  const auto found = host.find(source + ".toml");
  if (!found || found->is_folder()) return std::nullopt;
  const TomlTable table = TomlTable::parse(host.read(found->path())->chars(), std::string(found->path()));
  // A recipe for the heightmap may have this name too.
  if (table.has("step") || table.has("place")) return std::nullopt;
  table.check_format(1);
  table.allow_only(
      {"format", "columns", "rows", "cell_size", "origin", "height_range", "zero_is_no_data", "georeference"});
  const Vec2d cell = pairs_at(table, "cell_size", 1).front();
  if (cell.x <= 0 || cell.y <= 0) table.reject("cell_size", "both numbers of 'cell_size' must be above 0");
  const Vec2d origin = table.has("origin") ? pairs_at(table, "origin", 1).front() : Vec2d();
  Legend legend{{count_at(table, "columns"), count_at(table, "rows"), cell.x, cell.y, origin.x, origin.y},
                pairs_at(table, "height_range", 1).front(),
                table.boolean("zero_is_no_data"),
                std::nullopt};
  if (const auto place = table.table("georeference")) legend.place = read_georeference(host, *place);
  return legend;
}

Result<Heightfield> read_samples(v1::IHost& host, const Request& request, const Samples& samples,
                                 const std::optional<Legend>& legend) {
  if (legend) check_fit(*legend, samples, request.source);
  const sdk::HeightImport heights(request.parameters, samples.width, samples.height);
  if (!legend) return heights.read(host, {}, samples.read_row);

  const HeightGrid& whole = legend->grid;
  const sdk::SampleUnits units{{whole.cell_x, whole.cell_z}, legend->step(), legend->height_range.x};
  auto ground = heights.read(host, units, [&](std::uint32_t column, std::uint32_t row, std::span<double> raw) {
    samples.read_row(column, row, raw);
    if (legend->zero_is_no_data) std::replace(raw.begin(), raw.end(), 0.0, double{Heightfield::no_data});
  });
  if (!ground) return ground;

  Builder placed(host, *ground);
  std::optional<sdk::Georeference> place = legend->place;
  if (!heights.has_cell_size() && !request.parameters.contains("crop")) {
    placed.value("origin", Vec2d{whole.origin_x, whole.origin_z});
  } else if (place) {
    for (Vec2d& corner : place->corners) {
      corner = {ground->grid().x(whole.column(corner.x) - heights.window().column),
                ground->grid().z(whole.row(corner.y) - heights.window().row)};
    }
  }
  if (place) sdk::set_georeference(placed, *place);
  return placed.seal<Heightfield>();
}

}  // namespace wayside::heightmap
