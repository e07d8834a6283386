#include "checks.hpp"

#include <numbers>
#include <set>

namespace wayside::testing {

namespace {

void require(bool holds, const std::string& problem) {
  if (!holds) throw std::runtime_error(problem);
}

void require_same(double a, double b, double tolerance, const char* what) {
  if (!(std::abs(a - b) <= tolerance)) throw std::runtime_error(what + (" jumps by " + std::to_string(a - b)));
}

double wrapped(double angle) { return std::remainder(angle, 2 * std::numbers::pi); }

void check_polynomials(const xodr::Polynomials& list, const char* what) {
  require(!list.empty() && list.front().s == 0, what + std::string(" does not start at 0"));
  for (std::size_t i = 1; i < list.size(); ++i) {
    require(list[i].s > list[i - 1].s, what + std::string(" is out of order"));
    require_same(list[i - 1].value(list[i].s), list[i].a, 1e-5, what);
    require_same(list[i - 1].slope(list[i].s), list[i].b, 1e-5, what);
  }
}

void check_inside(const xodr::Road& road) {
  double s = 0;
  for (std::size_t i = 0; i < road.pieces.size(); ++i) {
    const xodr::Piece& piece = road.pieces[i];
    require(piece.length > 0, "a geometry has no length");
    require_same(piece.s, s, 1e-6, "s");
    s += piece.length;
    if (i + 1 == road.pieces.size()) break;
    const xodr::Pose end = piece.at(piece.length);
    require_same(length(end.at - road.pieces[i + 1].start.at), 0, 1e-4, "the position");
    require_same(wrapped(end.heading - road.pieces[i + 1].start.heading), 0, 2e-6, "the heading");
  }
  require_same(s, road.length, 1e-6, "the length");
  check_polynomials(road.elevation, "the elevation");
  check_polynomials(road.superelevation, "the superelevation");
  for (const auto& [lane, widths] : road.widths) check_polynomials(widths, "a width");
}

double grade_at_end(const xodr::Road& road, bool start) {
  return start ? road.elevation.front().slope(0) : road.elevation.back().slope(road.length);
}

void check_contact(const xodr::File& file, const xodr::Road& own, bool start) {
  const char* const name = start ? "predecessor" : "successor";
  const pugi::xml_node link = own.node.child("link").child(name);
  const xodr::Road& other = file.road(link.attribute("elementId"));
  const bool other_start = link.attribute("contactPoint").value() == std::string("start");
  const pugi::xml_node back = other.node.child("link").child(other_start ? "predecessor" : "successor");
  require(back.attribute("elementType").value() == std::string("junction") &&
              back.attribute("elementId").as_int() == own.node.attribute("junction").as_int(),
          "a road that it meets does not end in its junction");

  const int own_lane = own.widths.begin()->first;
  const int other_lane = own.lane(own_lane).child("link").child(name).attribute("id").as_int();
  const bool forward = start != other_start;
  require(own.runs_forward(own_lane) && other.runs_forward(other_lane) == forward, "it is driven the wrong way");
  const double own_s = start ? 0 : own.length;
  const double other_s = other_start ? 0 : other.length;
  for (const double edge : {0, 1}) {
    require_same(length(own.point(own_lane, own_s, edge) - other.point(other_lane, other_s, edge)), 0, 1e-4,
                 "the edge of its lane");
  }
  const double turn = own.pose(own_s).heading - other.pose(other_s).heading;
  require_same(wrapped(turn + (forward ? 0 : std::numbers::pi)), 0, 4e-6, "the heading at its end");
  require_same(grade_at_end(own, start), grade_at_end(other, other_start) * (forward ? 1 : -1), 1e-5, "the grade");
}

/// Gives the ids of the connecting roads that the junctions list.
std::set<std::string> check_junctions(const xodr::File& file) {
  std::set<std::string> listed;
  for (const pugi::xml_node junction : file.root.children("junction")) {
    require(!file.indices.contains(junction.attribute("id").value()), "a junction has the id of a road");
    for (const pugi::xml_node connection : junction) {
      const xodr::Road& road = file.road(connection.attribute("connectingRoad"));
      const pugi::xml_node lanes = connection.child("laneLink");
      const pugi::xml_node from = road.lane(lanes.attribute("to").as_int()).child("link").child("predecessor");
      require(road.node.attribute("junction").as_int() == junction.attribute("id").as_int() &&
                  connection.attribute("contactPoint").value() == std::string("start") &&
                  connection.attribute("incomingRoad").as_int() ==
                      road.node.child("link").child("predecessor").attribute("elementId").as_int() &&
                  lanes.attribute("from").as_int() == from.attribute("id").as_int(),
              "a junction disagrees with its connecting road");
      listed.insert(road.node.attribute("id").value());
    }
  }
  return listed;
}

/// Both lines run the same way, so each point is looked for a little ahead of the last.
void compare(std::span<const Vec3d> given, std::span<const Vec3d> written, double width, Quality& worst) {
  std::size_t at = 0;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const double ahead = width + (i > 0 ? 1.2 * length(given[i] - given[i - 1]) : 0);
    Vec3d miss{Box::unbounded, 0, 0};
    double passed = 0;
    for (std::size_t k = at; k + 1 < written.size() && passed < ahead; ++k) {
      const Vec3d step = written[k + 1] - written[k];
      const Vec3d level{step.x, 0, step.z};
      const double share = std::clamp(dot(given[i] - written[k], level) / dot(level, level), 0.0, 1.0);
      const Vec3d off = written[k] + step * share - given[i];
      if (k > at) passed += length(level);
      if (std::hypot(off.x, off.z) >= std::hypot(miss.x, miss.z)) continue;
      miss = off;
      at = k;
    }
    worst.aside = std::max(worst.aside, std::hypot(miss.x, miss.z) / width);
    worst.above = std::max(worst.above, std::abs(miss.y) / width);
  }
}

double tightness(const xodr::Road& road) {
  double worst = 0;
  for (const xodr::Piece& piece : road.pieces) {
    const Vec2d ahead{std::cos(piece.start.heading), std::sin(piece.start.heading)};
    for (const auto& [lane, widths] : road.widths) {
      const Vec3d middle = road.point(lane, piece.s);
      worst = std::max(worst, cross(ahead, Vec2d{middle.x, -middle.z} - piece.start.at) * piece.start.curvature);
    }
  }
  return worst;
}

double curvature_step(const xodr::Road& road) {
  double worst = 0;
  double before = 0;  // Every road starts and ends straight.
  const auto reach = [&](double next) { worst = std::max(worst, std::abs(next - before) - 0.05 * std::abs(next)); };
  for (const xodr::Piece& piece : road.pieces) {
    reach(piece.start.curvature);
    before = piece.start.curvature + piece.sharpness * piece.length;
  }
  reach(0);
  return worst * road.widths.begin()->second.front().a;
}

}  // namespace

::testing::AssertionResult is_continuous(const xodr::File& file) {
  std::string id = "list";
  try {
    const std::set<std::string> listed = check_junctions(file);
    for (const xodr::Road& road : file.roads) {
      id = road.node.attribute("id").value();
      check_inside(road);
      if (!road.connects()) continue;
      require(listed.contains(id), "its junction does not list it");
      for (const bool start : {true, false}) check_contact(file, road, start);
    }
  } catch (const std::exception& problem) {
    return ::testing::AssertionFailure() << "road " << id << ": " << problem.what();
  }
  return ::testing::AssertionSuccess();
}

Quality quality_of(const xodr::File& file, const Lanes& lanes) {
  Quality worst;
  const auto all = lanes.lanes();
  const auto widths = lanes.widths();
  const auto compare_lane = [&](std::size_t lane, const xodr::Road& road, int id) {
    compare(lanes.line(all[lane]), road.line(id, widths[lane] / 4), widths[lane], worst);
  };
  for (std::size_t lane = 0; lane < all.size(); ++lane) {
    if (all[lane].way == Lane::none) continue;
    const xodr::Road& road = file.roads.at(all[lane].way);
    const int rank = static_cast<int>(all[lane].rank);
    const bool on_left = (all[lane].backward == 1) != lanes.left_hand();
    compare_lane(lane, road, on_left ? road.widths.rbegin()->first - rank : road.widths.begin()->first + rank);
  }
  std::size_t index = lanes.ways().size();
  for (const Turn& turn : lanes.turns()) compare_lane(turn.through, file.roads.at(index++), lanes.left_hand() ? 1 : -1);
  for (const xodr::Road& road : file.roads) {
    worst.curvature_step = std::max(worst.curvature_step, curvature_step(road));
    worst.tightness = std::max(worst.tightness, tightness(road));
  }
  return worst;
}

}  // namespace wayside::testing
