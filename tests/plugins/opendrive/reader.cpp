#include "reader.hpp"

#include <algorithm>
#include <stdexcept>

namespace wayside::testing::xodr {

namespace {

double real(pugi::xml_node node, const char* name) { return node.attribute(name).as_double(); }

Polynomials polynomials(pugi::xml_node parent, const char* name, const char* start = "s") {
  Polynomials list;
  for (const pugi::xml_node node : parent.children(name)) {
    list.push_back({real(node, start), real(node, "a"), real(node, "b"), real(node, "c"), real(node, "d")});
  }
  return list;
}

/// The last record that starts at or before `s`.
const auto& record_at(const auto& list, double s) {
  return *(std::partition_point(list.begin() + 1, list.end(), [&](const auto& each) { return each.s <= s; }) - 1);
}

Piece read_piece(pugi::xml_node node) {
  Piece piece{real(node, "s"), real(node, "length"), {{real(node, "x"), real(node, "y")}, real(node, "hdg")}};
  if (const pugi::xml_node spiral = node.child("spiral")) {
    piece.start.curvature = real(spiral, "curvStart");
    piece.sharpness = (real(spiral, "curvEnd") - piece.start.curvature) / piece.length;
  } else if (const pugi::xml_node arc = node.child("arc")) {
    piece.start.curvature = real(arc, "curvature");
  } else if (!node.child("line")) {
    throw std::runtime_error("a geometry is no line, arc or spiral");
  }
  return piece;
}

Road read_road(pugi::xml_node node) {
  Road road{node,
            real(node, "length"),
            {},
            polynomials(node.child("elevationProfile"), "elevation"),
            polynomials(node.child("lateralProfile"), "superelevation"),
            polynomials(node.child("lanes"), "laneOffset"),
            {}};
  for (const pugi::xml_node geometry : node.child("planView")) road.pieces.push_back(read_piece(geometry));
  for (const char* side : {"left", "right"}) {
    for (const pugi::xml_node lane : node.child("lanes").child("laneSection").child(side)) {
      road.widths[lane.attribute("id").as_int()] = polynomials(lane, "width", "sOffset");
    }
  }
  return road;
}

}  // namespace

Pose Piece::at(double ds) const {
  const auto heading = [&](double run) { return start.heading + run * (start.curvature + run * sharpness / 2); };
  // Simpson's rule, with more steps the more it turns.
  const double turning = (std::abs(start.curvature) + std::abs(sharpness) * ds) * ds;
  const int steps = 2 * (1 + static_cast<int>(30 * std::sqrt(turning)));
  Vec2d sum;
  for (int i = 0; i <= steps; ++i) {
    const double angle = heading(ds * i / steps);
    const double weight = i == 0 || i == steps ? 1 : 2 + 2 * (i % 2);
    sum.x += weight * std::cos(angle);
    sum.y += weight * std::sin(angle);
  }
  return {start.at + sum * (ds / steps / 3), heading(ds), start.curvature + sharpness * ds};
}

double value_at(const Polynomials& list, double s) { return list.empty() ? 0 : record_at(list, s).value(s); }

bool Road::connects() const { return node.attribute("junction").as_int() != -1; }

bool Road::runs_forward(int lane) const { return (lane > 0) == (node.attribute("rule").value() == std::string("LHT")); }

pugi::xml_node Road::lane(int id) const {
  const char* const side = id == 0 ? "center" : (id > 0 ? "left" : "right");
  return node.child("lanes").child("laneSection").child(side).find_child_by_attribute("id", std::to_string(id).c_str());
}

Pose Road::pose(double s) const {
  const Piece& piece = record_at(pieces, s);
  return piece.at(s - piece.s);
}

Vec3d Road::point(int lane, double s, double across) const {
  const int side = lane > 0 ? 1 : -1;
  double t = value_at(lane_offset, s) + side * across * value_at(widths.at(lane), s);
  for (int inner = side; inner != lane; inner += side) t += side * value_at(widths.at(inner), s);
  const Pose here = pose(s);
  const double roll = value_at(superelevation, s);
  return {here.at.x - t * std::cos(roll) * std::sin(here.heading), value_at(elevation, s) + t * std::sin(roll),
          -(here.at.y + t * std::cos(roll) * std::cos(here.heading))};
}

std::vector<Vec3d> Road::line(int lane, double step) const {
  const int steps = static_cast<int>(length / step) + 2;
  std::vector<Vec3d> points;
  for (int i = 0; i <= steps; ++i) points.push_back(point(lane, length * (runs_forward(lane) ? i : steps - i) / steps));
  return points;
}

File::File(std::string_view text) {
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) throw std::runtime_error(parsed.description());
  root = document.child("OpenDRIVE");
  for (const pugi::xml_node node : root.children("road")) {
    if (!indices.emplace(node.attribute("id").value(), roads.size()).second) throw std::runtime_error("an id repeats");
    roads.push_back(read_road(node));
  }
}

}  // namespace wayside::testing::xodr
