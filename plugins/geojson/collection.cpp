#include "collection.hpp"

#include <wayside/sdk/json_reader.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::geojson_export {

namespace {

std::string json_string(std::string_view text) { return sdk::json::as_json_string(sdk::name_to_utf8(text)).value(); }

std::string json_number(double number, int decimals) {
  const double scale = decimals == 8 ? 1e8 : 1e3;
  const double rounded = std::round(number * scale) / scale;
  return std::isfinite(number) ? sdk::gis::exact_text(std::isfinite(rounded) ? rounded : number) : "null";
}

/// Where the short way between two positions meets the 180th meridian, on the side of the first.
Position at_antimeridian(const Position& from, const Position& to) {
  const double edge = std::copysign(180.0, from.at.x);
  const double across = to.at.x + 2 * edge - from.at.x;
  const double share = across == 0 ? 0 : (edge - from.at.x) / across;
  return {{edge, std::lerp(from.at.y, to.at.y, share)}, std::lerp(from.height, to.height, share)};
}

}  // namespace

Properties& Properties::add(std::string_view key, std::string_view text) { return add_json(key, json_string(text)); }

Properties& Properties::add(std::string_view key, double number) { return add_json(key, json_number(number, 3)); }

Properties& Properties::add_json(std::string_view key, const std::string& value) {
  members_.append(members_.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
  return *this;
}

Collection::Collection(v1::IHost& host, Projection projection)
    : host_(host), whole_(std::move(projection)), projection_(whole_), text_(R"({"type": "FeatureCollection", )") {
  // Without this member of the older GeoJSON, a GIS would take metres for degrees.
  if (!whole_.is_in_degrees()) {
    text_ += R"("crs": {"type": "name", "properties": {"name": )" + json_string(whole_.system()) + "}}, ";
  }
  text_ += R"("features": [)";
}

void Collection::add_point(const Properties& properties, Vec3d point) {
  add_feature(properties, "Point", text_of(projection_(point)));
}

void Collection::add_line(const Properties& properties, std::span<const Vec3d> points) {
  Position last = projection_(points.front());
  std::string line = '[' + text_of(last);
  for (const Vec3d point : points.subspan(1)) {
    const Position next = projection_(point);
    if (projection_.is_in_degrees() && std::abs(next.at.x - last.at.x) > 180) {
      Position cut = at_antimeridian(last, next);
      add_feature(properties, "LineString", line.append(", ").append(text_of(cut)).append("]"));
      cut.at.x = -cut.at.x;
      line = '[' + text_of(cut);
    }
    line.append(", ").append(text_of(next));
    last = next;
  }
  add_feature(properties, "LineString", line + ']');
}

Result<Bytes> Collection::finish() && { return make_bytes(host_, text_.append("\n]}\n")); }

std::string Collection::text_of(const Position& position) const {
  const int decimals = projection_.decimals();
  return '[' + json_number(position.at.x, decimals) + ", " + json_number(position.at.y, decimals) + ", " +
         json_number(position.height, 3) + ']';
}

void Collection::add_feature(const Properties& properties, std::string_view type, std::string_view coordinates) {
  host_.check_cancelled().value();
  text_.append(features_++ == 0 ? "\n" : ",\n").append(R"({"type": "Feature", "properties": {)");
  text_.append(properties.members()).append(R"(}, "geometry": {"type": ")").append(type);
  text_.append(R"(", "coordinates": )").append(coordinates).append("}}");
}

}  // namespace wayside::geojson_export
