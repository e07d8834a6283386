#include "collection.hpp"

#include <wayside/sdk/json_reader.hpp>
#include <wayside/sdk/number_text.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::geojson_export {

namespace {

std::string json_string(std::string_view text) { return sdk::json::as_json_string(sdk::name_to_utf8(text)).value(); }

/// Where the short way between two positions meets the 180th meridian, on the side of the first.
Position at_antimeridian(const Position& from, const Position& to) {
  const double edge = std::copysign(180.0, from.at.x);
  const double across = to.at.x + 2 * edge - from.at.x;
  const double share = across == 0 ? 0 : (edge - from.at.x) / across;
  return {{edge, std::lerp(from.at.y, to.at.y, share)}, std::lerp(from.height, to.height, share)};
}

}  // namespace

Properties& Properties::add(std::string_view key, std::string_view text) { return add_json(key, json_string(text)); }

Properties& Properties::add(std::string_view key, double number) {
  return add_json(key, std::isfinite(number) ? sdk::number_text(number, 3) : "null");
}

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
  check_room_for(points.size());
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

void Collection::check_room_for(std::uint64_t points) const {
  constexpr std::uint64_t least_bytes_each = std::string_view("[0, 0, 0], ").size();
  host_.check_limit(Limit::file_bytes, text_.size() + points * least_bytes_each, "bytes of GeoJSON").value();
}

Result<Bytes> Collection::finish() && { return make_bytes(host_, text_.append("\n]}\n")); }

std::string Collection::text_of(const Position& position) const {
  const int decimals = projection_.decimals();
  return '[' + sdk::number_text(position.at.x, decimals) + ", " + sdk::number_text(position.at.y, decimals) + ", " +
         sdk::number_text(position.height, 3) + ']';
}

void Collection::add_feature(const Properties& properties, std::string_view type, std::string_view coordinates) {
  host_.check_cancelled().value();
  text_.append(features_++ == 0 ? "\n" : ",\n").append(R"({"type": "Feature", "properties": {)");
  text_.append(properties.members()).append(R"(}, "geometry": {"type": ")").append(type);
  text_.append(R"(", "coordinates": )").append(coordinates).append("}}");
  check_room_for(0);
}

}  // namespace wayside::geojson_export
