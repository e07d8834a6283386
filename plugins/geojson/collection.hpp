// The text of a FeatureCollection of RFC 7946, with one feature on each line.
#pragma once

#include "projection.hpp"

namespace wayside::geojson_export {

class Properties {
 public:
  explicit Properties(std::string_view kind) { add("kind", kind); }

  Properties& add(std::string_view key, std::string_view text);
  /// To a thousandth.
  Properties& add(std::string_view key, double number);
  [[nodiscard]] const std::string& members() const { return members_; }

 private:
  Properties& add_json(std::string_view key, const std::string& value);

  std::string members_;
};

class Collection {
 public:
  Collection(v1::IHost& host, Projection projection);

  /// What is added from now on belongs to this layer.
  void start_layer(const Content& layer) { projection_ = whole_.of_layer(layer); }
  void add_point(const Properties& properties, Vec3d point);
  /// A line of at least two points. Where it crosses the 180th meridian, it is cut into several features.
  void add_line(const Properties& properties, std::span<const Vec3d> points);
  /// Throws Failure unless the file has room for so many more positions. Adding checks that too.
  void check_room_for(std::uint64_t points) const;
  Result<Bytes> finish() &&;

 private:
  [[nodiscard]] std::string text_of(const Position& position) const;
  void add_feature(const Properties& properties, std::string_view type, std::string_view coordinates);

  v1::IHost& host_;
  Projection whole_;
  Projection projection_;
  std::string text_;
  std::size_t features_ = 0;
};

}  // namespace wayside::geojson_export
