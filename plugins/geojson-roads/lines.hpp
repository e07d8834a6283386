// The lines of a file, and the stages that make roads of them. Each stage has a file of its own, and throws Failure.
#pragma once

#include <wayside/lanes.hpp>
#include <wayside/road_spans.hpp>
#include <wayside/sdk/georeference.hpp>
#include <wayside/sdk/json_reader.hpp>

namespace wayside::geojson {

/// What a feature's properties say.
struct RoadKind {
  std::string name = "road";
  double width = 0;
  LaneCounts lanes;
  std::optional<SpanKind> span;
};

struct Position {
  Vec2d at;  ///< The file's first two numbers. After place_lines, x and z.
  std::optional<double> altitude;
};

struct RoadLine {
  RoadKind kind;
  std::vector<Position> positions;  ///< At least 1.
  std::uint32_t text_line = 0;      ///< Where its coordinates start in the file.
};

struct LineFile {
  std::vector<RoadLine> lines;  ///< At least 1.
  std::string system;           ///< The name in its "crs", which only older GeoJSON has.
};

bool is_geojson_type(std::string_view type);
/// `width` is that of two lanes.
LineFile read_lines(v1::IHost& host, std::string_view text, double width);
/// Nothing for a line that is no road, such as a river. A value that makes no sense gets a warning.
std::optional<RoadKind> read_kind(v1::IHost& host, std::optional<sdk::json::Node> properties, double width);

/// Turns positions into x and z, and gives where those lie on the Earth, if that is known. `terrain` may be an empty
/// handle.
std::optional<sdk::Georeference> place_lines(v1::IHost& host, LineFile& file, std::string_view coordinates,
                                             const Heightfield& terrain);

Roads join_lines(v1::IHost& host, std::span<const RoadLine> lines);

}  // namespace wayside::geojson
