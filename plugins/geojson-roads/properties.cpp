// OpenStreetMap's tags, in the forms that Overpass, osmium, OSMnx, GDAL and Geofabrik's shapefiles give them.
#include <charconv>
#include <map>

#include <wayside/sdk/text.hpp>

#include "lines.hpp"

namespace wayside::geojson {

namespace {

constexpr double path_width = 2;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool says_no(std::string_view value) { return is_among(value, {"", "no", "false", "0", "f", "n", "none"}); }

/// Keys and values as text in lower case. A value that is null or empty is absent.
class Tags {
 public:
  Tags(v1::IHost& host, std::optional<sdk::json::Node> properties) : host_(host) {
    if (properties) add_all(*properties, true);
  }

  [[nodiscard]] std::string_view operator[](const std::string& key) const {
    const auto found = tags_.find(key);
    return found != tags_.end() ? std::string_view(found->second.text) : "";
  }

  void ignore(const std::string& key, const std::string& expected) const {
    const Tag& tag = tags_.at(key);
    host_.warn("'" + key + "' is " + sdk::quote(tag.text) + ", and should be " + expected + "; it is ignored", tag.at);
  }

 private:
  struct Tag {
    std::string text;
    Location at;
  };

  static std::string text_of(sdk::json::Node value) {
    if (value.kind() == sdk::json::Kind::text) return value.text();
    if (value.kind() == sdk::json::Kind::boolean) return value.bits() != 0 ? "yes" : "no";
    const std::optional<double> number = value.number();
    if (!number) return "";
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *number).ptr};
  }

  void add(std::string_view key, std::string_view text, const Location& at) {
    text = sdk::trim(text);
    if (!text.empty()) tags_.try_emplace(sdk::to_lower(sdk::trim(key)), Tag{sdk::to_lower(text), at});
  }

  void add_all(sdk::json::Node object, bool outermost) {
    // PHP writes an empty object as an empty list.
    if (object.kind() == sdk::json::Kind::list) return;
    for (const auto& [key, value] : object.members("'properties'")) {
      if (key.text() == "tags" && outermost && value.kind() == sdk::json::Kind::object) {
        add_all(value, false);
      } else if (key.text() == "other_tags") {
        add_packed(text_of(value), value.location());
      } else {
        // Of a list, such as those of ways that were merged, the first counts.
        value.for_each([&, &name = key.text()](sdk::json::Node each) { add(name, text_of(each), each.location()); });
      }
    }
  }

  /// Such as "lanes"=>"2","oneway"=>"yes".
  void add_packed(std::string_view text, const Location& at) {
    constexpr std::string_view arrow = "\"=>\"";
    for (std::size_t middle = text.find(arrow); middle != std::string_view::npos; middle = text.find(arrow)) {
      const std::string_view key = text.substr(0, middle);
      text.remove_prefix(middle + arrow.size());
      add(key.substr(key.rfind('"') + 1), text.substr(0, text.find('"')), at);
    }
  }

  v1::IHost& host_;
  std::map<std::string, Tag> tags_;
};

/// In metres, from such as 7, 7.5 m, 24 ft or 24'6".
std::optional<double> parse_width(std::string_view text) {
  constexpr double foot = 0.3048;
  const std::optional<double> number = sdk::take_number(text);
  text = sdk::trim(text);
  if (!number || is_among(text, {"", "m", "metres", "meters"})) return number;
  if (is_among(text, {"'", "ft", "feet"})) return *number * foot;
  if (!text.starts_with('\'') || !text.ends_with('"')) return std::nullopt;
  const std::optional<double> inches = sdk::parse_number(text.substr(1, text.size() - 2));
  return inches ? std::optional((*number + *inches / 12) * foot) : std::nullopt;
}

std::optional<double> width_tag(const Tags& tags) {
  if (tags["width"].empty()) return std::nullopt;
  const std::optional<double> width = parse_width(tags["width"]);
  if (width && *width >= 0.1 && *width <= 200) return width;
  tags.ignore("width", "from 0.1 to 200 metres, with a decimal point, such as 7.5");
  return std::nullopt;
}

std::optional<std::uint32_t> count_tag(const Tags& tags, const std::string& key) {
  if (tags[key].empty()) return std::nullopt;
  const std::optional<double> count = sdk::parse_number(tags[key]);
  if (count && *count >= 1 && *count <= LaneCounts::most && *count == std::floor(*count)) {
    return static_cast<std::uint32_t>(*count);
  }
  if (count != 0 || key == "lanes") tags.ignore(key, "a whole number from 1 to 16");
  return std::nullopt;
}

/// 1 for traffic only with the line, -1 for only against it, and 0 for both.
int direction_of(const Tags& tags, std::string_view highway) {
  const std::string_view oneway = tags["oneway"];
  // Geofabrik's shapefiles have F for forwards, T for backwards and B for both.
  const bool lettered = !tags["fclass"].empty();
  if (is_among(oneway, {"-1", "reverse"}) || (lettered && oneway == "t")) return -1;
  if (is_among(oneway, {"yes", "true", "1", "y", "t"}) || (lettered && oneway == "f")) return 1;
  if (oneway.empty()) return highway == "motorway" || is_among(tags["junction"], {"roundabout", "circular"}) ? 1 : 0;
  if (!says_no(oneway) && !is_among(oneway, {"b", "reversible", "alternating"})) tags.ignore("oneway", "yes, no or -1");
  return 0;
}

LaneCounts lanes_of_tags(const Tags& tags, std::string_view highway, std::optional<std::uint32_t> all) {
  const std::optional<std::uint32_t> forward = count_tag(tags, "lanes:forward");
  const std::optional<std::uint32_t> backward = count_tag(tags, "lanes:backward");
  const int direction = direction_of(tags, highway);
  const std::uint32_t one_way = all.value_or(highway == "motorway" ? 2 : 1);
  if (direction > 0) return {forward.value_or(one_way), 0};
  if (direction < 0) return {0, backward.value_or(one_way)};
  const std::uint32_t total = all.value_or(2);
  const auto rest = [&](std::uint32_t taken) { return total > taken ? total - taken : 1U; };
  const std::uint32_t with = forward.value_or(rest(backward.value_or(total / 2)));
  return {with, backward.value_or(rest(with))};
}

bool is_no_road(const Tags& tags, std::string_view highway) {
  if (!highway.empty()) {
    return is_among(highway, {"proposed", "construction", "abandoned", "razed", "platform", "corridor", "elevator"});
  }
  const auto others = {"railway", "waterway", "aerialway", "barrier",  "power",
                       "natural", "boundary", "building",  "man_made", "landuse"};
  return std::any_of(others.begin(), others.end(), [&](const char* key) { return !tags[key].empty(); });
}

}  // namespace

std::optional<RoadKind> read_kind(v1::IHost& host, std::optional<sdk::json::Node> properties, double width) {
  const Tags tags(host, properties);
  const std::string_view highway = tags[tags["highway"].empty() ? "fclass" : "highway"];
  if (is_no_road(tags, highway)) return std::nullopt;

  RoadKind kind{.width = path_width};
  if (!highway.empty()) kind.name = highway.substr(0, highway.find('\0'));
  if (!is_among(highway, {"footway", "path", "cycleway", "bridleway", "steps", "pedestrian"})) {
    const std::optional<std::uint32_t> all = count_tag(tags, "lanes");
    kind.lanes = lanes_of_tags(tags, highway, all);
    kind.width = width / 2 * all.value_or(kind.lanes.forward + kind.lanes.backward);
  }
  kind.width = width_tag(tags).value_or(kind.width);
  if (!says_no(tags["bridge"])) {
    kind.span = SpanKind::bridge;
  } else if (!says_no(tags["tunnel"]) && !is_among(tags["tunnel"], {"building_passage", "culvert"})) {
    kind.span = SpanKind::tunnel;
  }
  return kind;
}

}  // namespace wayside::geojson
