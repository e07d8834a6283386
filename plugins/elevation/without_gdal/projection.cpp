#include "projection.hpp"

#include <map>

#include <wayside/sdk/text.hpp>

namespace wayside::elevation {

namespace {

/// KEYWORD["name", number, ...], without the elements inside it.
struct Element {
  std::string keyword;  ///< In lower case, like `within`.
  std::string within;   ///< The keyword of the element around it, passing over an axis.
  Texts values{};

  [[nodiscard]] bool is(std::initializer_list<std::string_view> keywords) const {
    return std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
  }
  [[nodiscard]] double number(std::size_t index) const {
    return index < values.size() ? sdk::parse_number(values[index]).value_or(0) : 0;
  }
  /// In lower case, with spaces for underscores.
  [[nodiscard]] std::string name() const {
    std::string plain = values.empty() ? "" : sdk::to_lower(values.front());
    std::replace(plain.begin(), plain.end(), '_', ' ');
    return plain;
  }
};

/// In the order in which they open. Empty if the brackets or quotes do not match.
std::vector<Element> elements_of(std::string_view text) {
  std::vector<Element> elements;
  std::vector<std::size_t> open;
  std::string word;
  bool quoted = false;
  for (const char c : text) {
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted || std::string_view("[],").find(c) == std::string_view::npos) {
      word += c;
    } else if (const std::string token(sdk::trim(std::exchange(word, {}))); c == '[') {
      const Element* around = open.empty() ? nullptr : &elements[open.back()];
      std::string within = around == nullptr ? "" : around->keyword == "axis" ? around->within : around->keyword;
      open.push_back(elements.size());
      // Each element inside copies the keyword, and no real one is longer.
      elements.push_back({sdk::to_lower(token.substr(0, 32)), std::move(within)});
    } else if (!open.empty()) {
      if (!token.empty()) elements[open.back()].values.push_back(token);
      if (c == ']') open.pop_back();
    }
  }
  return open.empty() && !quoted ? elements : std::vector<Element>();
}

/// The datums on the ellipsoid of WGS 84 or on GRS 80 are centred on the Earth, and so all but agree.
bool is_earth_centred(const Projection& projection) {
  return projection.radius == wgs84_radius && std::abs(projection.polar_radius - wgs84_polar_radius) < 0.01;
}

void read_parameter(const Element& parameter, double unit, TransverseMercator& into) {
  const std::string name = parameter.name();
  const double value = parameter.number(1);
  if (name == "central meridian" || name == "longitude of natural origin") into.origin.x = value * degree;
  if (name == "latitude of origin" || name == "latitude of natural origin") into.origin.y = value * degree;
  if (name.starts_with("scale factor")) into.scale = value;
  if (name == "false easting") into.false_origin.x = value * unit;
  if (name == "false northing") into.false_origin.y = value * unit;
}

std::optional<Projection> from_well_known_text(std::string_view text) {
  const std::vector<Element> elements = elements_of(text);
  const auto system = std::ranges::find_if(elements, [](const Element& each) {
    return each.is({"projcs", "projcrs", "geogcs", "geogcrs", "geodcrs", "local_cs", "engcrs"});
  });
  if (system == elements.end()) return std::nullopt;
  Projection projection{.text = std::string(text), .is_geographic = system->keyword.starts_with("geo")};
  projection.unit = projection.is_geographic ? degree : 1;
  projection.is_web_mercator = !system->values.empty() && is_web_mercator(system->values.front());
  bool has_ellipsoid = false;
  bool is_shifted = false;
  for (const Element& each : elements) {
    if (each.is({"unit", "lengthunit", "angleunit"}) && each.number(1) > 0) {
      if (each.within == system->keyword) projection.unit = each.number(1);
      if (each.within.starts_with("vert")) projection.height_unit = each.number(1);
    } else if (each.is({"spheroid", "ellipsoid"}) && each.number(1) > 0 && !std::exchange(has_ellipsoid, true)) {
      projection.radius = each.number(1);
      projection.polar_radius = projection.radius * (each.number(2) > 1 ? 1 - 1 / each.number(2) : 1);
    } else if (each.is({"projection", "method"}) && each.name() == "transverse mercator") {
      projection.transverse_mercator.emplace();
    } else if (each.is({"primem", "towgs84"})) {
      is_shifted |= std::abs(each.number(0)) + std::abs(each.number(1)) + std::abs(each.number(2)) > 2;
    }
  }
  for (const Element& each : elements) {
    if (projection.transverse_mercator && each.is({"parameter"})) {
      read_parameter(each, projection.unit, *projection.transverse_mercator);
    }
  }
  projection.agrees_with_wgs84 = has_ellipsoid && !is_shifted && is_earth_centred(projection);
  return projection;
}

std::optional<Projection> from_arcinfo(std::string_view text) {
  Projection projection;
  std::map<std::string, std::string> settings;
  for (const sdk::Line& line : sdk::Lines(text)) {
    const std::string lower = sdk::to_lower(sdk::trim(line.text));
    const std::size_t gap = std::min(lower.find_first_of(" \t"), lower.size());
    settings[lower.substr(0, gap)] = sdk::trim(std::string_view(lower).substr(gap));
    projection.z_units = z_units_in(lower).value_or(projection.z_units);
  }
  if (settings["projection"].empty()) return std::nullopt;
  const std::string& units = settings["units"];
  projection.is_geographic = settings["projection"] == "geographic";
  if (projection.is_geographic) {
    projection.unit = units == "ds" ? degree / 3600 : degree;
  } else if (const double per_metre = sdk::parse_number(units).value_or(0); per_metre > 0) {
    projection.unit = 1 / per_metre;
  } else if (units == "feet") {
    projection.unit = survey_foot;
  }
  projection.agrees_with_wgs84 = settings["datum"] == "wgs84" || settings["datum"] == "nad83";
  if (const double zone = sdk::parse_number(settings["zone"]).value_or(0);
      settings["projection"] == "utm" && zone != 0) {
    const bool is_southern = zone < 0 || sdk::parse_number(settings["yshift"]) == 1e7;
    projection.transverse_mercator = {{(6 * std::abs(zone) - 183) * degree, 0}, 0.9996, {5e5, is_southern ? 1e7 : 0}};
  }
  return projection;
}

}  // namespace

Vec2d Projection::ground_scale(double north) const {
  if (is_geographic) return metres_per_radian(north * unit, radius, polar_radius) * unit;
  const double metres = is_web_mercator ? unit / std::cosh(north * unit / wgs84_radius) : unit;
  return {metres, metres};
}

std::optional<Vec2d> Projection::to_wgs84(Vec2d coordinates) const {
  const Vec2d point = coordinates * unit;
  if (is_web_mercator) return Vec2d{point.x / wgs84_radius, std::atan(std::sinh(point.y / wgs84_radius))} / degree;
  if (!agrees_with_wgs84) return std::nullopt;
  if (is_geographic) return std::abs(unit - degree) < 1e-12 ? coordinates : point / degree;
  if (transverse_mercator) return unproject(*transverse_mercator, radius, polar_radius, point) / degree;
  return std::nullopt;
}

std::optional<Projection> parse_projection(std::string_view text) {
  text = sdk::trim(text);
  return text.find('[') != std::string_view::npos ? from_well_known_text(text) : from_arcinfo(text);
}

}  // namespace wayside::elevation
