// Reads OpenDRIVE and evaluates it as the specification says. It shares no code with the exporter.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include <wayside/math.hpp>

namespace wayside::testing::xodr {

struct Pose {
  Vec2d at;
  double heading = 0, curvature = 0;
};

struct Piece {
  double s = 0, length = 0;
  Pose start;
  double sharpness = 0;  ///< The change of curvature in a metre.

  [[nodiscard]] Pose at(double ds) const;
};

struct Polynomial {
  double s = 0, a = 0, b = 0, c = 0, d = 0;

  [[nodiscard]] double value(double at) const { return a + (at - s) * (b + (at - s) * (c + (at - s) * d)); }
  [[nodiscard]] double slope(double at) const { return b + (at - s) * (2 * c + 3 * (at - s) * d); }
};

using Polynomials = std::vector<Polynomial>;

/// 0 if there are none.
double value_at(const Polynomials& list, double s);

struct Road {
  pugi::xml_node node;
  double length = 0;
  std::vector<Piece> pieces;
  Polynomials elevation, superelevation, lane_offset;
  std::map<int, Polynomials> widths;

  [[nodiscard]] bool connects() const;
  /// Whether a lane's traffic runs with s.
  [[nodiscard]] bool runs_forward(int lane) const;
  [[nodiscard]] pugi::xml_node lane(int id) const;
  [[nodiscard]] Pose pose(double s) const;
  /// In Wayside's space. `across` is 0 on the lane's inner edge and 1 on its outer edge.
  [[nodiscard]] Vec3d point(int lane, double s, double across = 0.5) const;
  /// The middle of a lane at even steps, in the direction of travel.
  [[nodiscard]] std::vector<Vec3d> line(int lane, double step) const;
};

struct File {
  /// Throws if the text is not XML.
  explicit File(std::string_view text);

  pugi::xml_document document;
  pugi::xml_node root;
  std::vector<Road> roads;
  std::map<std::string, std::size_t> indices;  ///< Among `roads`, by id.

  [[nodiscard]] const Road& road(pugi::xml_attribute id) const { return roads[indices.at(id.value())]; }
};

}  // namespace wayside::testing::xodr
