// The objects of RFC 7946, down to their lines.
#include <map>

#include <wayside/sdk/text.hpp>
#include <wayside/spelling.hpp>

#include "lines.hpp"

namespace wayside::geojson {

namespace {

using sdk::json::Kind;
using sdk::json::Node;

constexpr auto types =
    std::to_array<std::string_view>({"FeatureCollection", "Feature", "GeometryCollection", "LineString",
                                     "MultiLineString", "Point", "MultiPoint", "Polygon", "MultiPolygon"});

/// A member that is null counts as absent.
std::optional<Node> member(Node object, std::string_view name) {
  for (const auto& [key, value] : object.members("a GeoJSON object")) {
    if (key.text() == name && value.kind() != Kind::null) return value;
  }
  return std::nullopt;
}

Node list_member(Node object, const std::string& type, const std::string& name) {
  const std::optional<Node> list = member(object, name);
  if (!list || list->kind() != Kind::list) {
    list.value_or(object).reject("a " + type + " needs a list for '" + name + "', in [ ]");
  }
  return *list;
}

const std::string& type_of(Node object) {
  const std::optional<Node> type = member(object, "type");
  if (!type || type->kind() != Kind::text) {
    object.reject("this is not GeoJSON: an object needs a 'type', such as \"FeatureCollection\" or \"LineString\"");
  }
  if (!is_geojson_type(type->text())) {
    type->reject(sdk::quote(type->text()) + " is no type of GeoJSON" + suggestion(type->text().substr(0, 100), types));
  }
  return type->text();
}

Position read_position(Node position) {
  constexpr double furthest = 1e9;
  if (position.kind() != Kind::list) {
    position.reject("a line's coordinates must be a list of positions, such as [[1.52, 42.5], [1.53, 42.51]]");
  }
  std::array<double, 3> numbers{};
  std::size_t count = 0;
  position.for_each([&](Node item) {
    // Some writers give null for an altitude that they do not know, and some add a measure after it.
    if (count == numbers.size() || (count == 2 && item.kind() == Kind::null)) return;
    if (item.kind() == Kind::list) item.reject("this position holds a list; a list of lines is a MultiLineString");
    const std::optional<double> number = item.number();
    if (!number) item.reject("a coordinate must be a number, without quotes");
    if (std::abs(*number) > furthest) item.reject("a coordinate may be at most 1,000,000,000");
    numbers[count++] = *number;
  });
  if (count < 2) position.reject("a position needs 2 numbers, or 3 with an altitude");
  return {{numbers[0], numbers[1]}, count == 3 ? std::optional(numbers[2]) : std::nullopt};
}

std::string system_of(Node root) {
  std::optional<Node> found = root;
  for (const std::string_view key : {"crs", "properties", "name"}) {
    found = found && found->kind() == Kind::object ? member(*found, key) : std::nullopt;
  }
  return found && found->kind() == Kind::text ? found->text() : "";
}

class LineReader {
 public:
  LineReader(v1::IHost& host, double width) : host_(host), width_(width) {}

  void read(Node object, std::optional<Node> properties, int depth) {
    constexpr int deepest = 32;
    host_.check_cancelled().value();
    if (depth > deepest) object.reject("collections lie more than 32 deep inside one another");
    const std::string& type = type_of(object);
    if (type == "Feature") {
      if (const auto geometry = member(object, "geometry"))
        return read(*geometry, member(object, "properties"), depth + 1);
      ++left_out_["without a geometry"];
    } else if (type.ends_with("Collection")) {
      list_member(object, type, type == "FeatureCollection" ? "features" : "geometries").for_each([&](Node each) {
        read(each, properties, depth + 1);
      });
    } else if (!type.ends_with("LineString")) {
      ++left_out_["of type " + type];
    } else if (const auto kind = read_kind(host_, properties, width_); !kind) {
      ++left_out_["tagged as something other than a road"];
    } else if (const Node coordinates = list_member(object, type, "coordinates"); type == "LineString") {
      add_line(coordinates, *kind);
    } else {
      coordinates.for_each([&](Node line) { add_line(line, *kind); });
    }
  }

  std::vector<RoadLine> finish() {
    std::string others;
    for (const auto& [what, count] : left_out_) {
      others.append(others.empty() ? "" : ", ").append(std::to_string(count)).append(" ").append(what);
    }
    if (lines_.empty()) {
      throw Failure(failed("it has no LineString or MultiLineString to make a road of" +
                           (others.empty() ? "" : "; of other features it has " + others)));
    }
    if (!others.empty()) host_.report({Severity::note, "these features are left out: " + others});
    return std::move(lines_);
  }

 private:
  void add_line(Node coordinates, const RoadKind& kind) {
    RoadLine line{kind, {}, coordinates.location().line};
    coordinates.for_each([&](Node position) { line.positions.push_back(read_position(position)); });
    host_.check_limit(Limit::vertices, positions_ += line.positions.size(), "positions", coordinates.location())
        .value();
    if (line.positions.empty()) {
      ++left_out_["without a position"];
    } else {
      lines_.push_back(std::move(line));
    }
  }

  v1::IHost& host_;
  double width_;
  std::vector<RoadLine> lines_;
  std::map<std::string, std::size_t> left_out_;
  std::uint64_t positions_ = 0;
};

}  // namespace

bool is_geojson_type(std::string_view type) { return std::find(types.begin(), types.end(), type) != types.end(); }

LineFile read_lines(v1::IHost& host, std::string_view text, double width) {
  const sdk::json::Document document = sdk::json::parse_document(host, text, "write a missing value as null");
  LineReader reader(host, width);
  reader.read(Node(document), std::nullopt, 0);
  return {reader.finish(), system_of(Node(document))};
}

}  // namespace wayside::geojson
