#include "audit.hpp"

#include <map>
#include <numbers>

namespace wayside::testing {

namespace {

constexpr double one_degree = std::numbers::pi / 180;
constexpr double slack = 1e-6;

double turn_at(Vec3d a, Vec3d b, Vec3d c) {
  return std::remainder(std::atan2(c.z - b.z, c.x - b.x) - std::atan2(b.z - a.z, b.x - a.x), 360 * one_degree);
}

class Auditor {
 public:
  Auditor(const Roads& roads, const Parameters& parameters)
      : roads_(roads),
        given_(parameters),
        terrain_(parameters.content<Heightfield>("terrain")),
        sea_(parameters.number("sea_level", -Box::unbounded)),
        half_width_(parameters.number("width", 7) / 2) {}

  Audit run() {
    for (std::uint32_t i = 0; i < roads_.edges().size(); ++i) {
      const RoadEdge& edge = roads_.edges()[i];
      const auto line = roads_.center_line(edge);
      require(line.front() == roads_.nodes()[edge.start] && line.back() == roads_.nodes()[edge.end], "a loose end",
              line.front());
      check_shape(line);
      check_heights(i, line);
      arms_[edge.start].push_back(line[1]);
      arms_[edge.end].push_back(line[line.size() - 2]);
    }
    check_nodes();
    check_spacing();
    for (const auto& [fault, at] : faults_) {
      found_.faults += fault + " at " + std::to_string(at.x) + ", " + std::to_string(at.z) + "\n";
    }
    return found_;
  }

 private:
  void require(bool holds, const char* fault, Vec3d at) {
    if (!holds) faults_.try_emplace(fault, at);
  }

  void check_shape(std::span<const Vec3d> line) {
    std::vector<std::pair<double, double>> turns;  // The distance along, and the turning so far.
    double turning = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const double run = level_distance(line[i - 1], line[i]);
      found_.length += length(line[i] - line[i - 1]);
      require(run > 0.01 && run <= 8 + 1e-3, "a step that is too short or long", line[i]);
      require(std::abs(line[i].y - line[i - 1].y) <= given_.number("max_grade", 0.12) * run, "too steep", line[i]);
      if (i + 1 == line.size()) break;
      const double turn = turn_at(line[i - 1], line[i], line[i + 1]);
      require(std::abs(turn) <= 8.1 * one_degree, "a kink", line[i]);
      // The circle through three points has the diameter chord / sin(turn).
      const double chord = level_distance(line[i - 1], line[i + 1]);
      require(chord + slack >= 2 * given_.number("min_radius", 15) * std::abs(std::sin(turn)), "too tight", line[i]);
      turns.emplace_back(found_.length, turning += turn);
      if (std::ranges::any_of(turns, [&](const auto& earlier) {
            return found_.length - earlier.first < 150 && std::abs(turning - earlier.second) > 140 * one_degree;
          })) {
        ++found_.hairpins;
        turns.clear();
      }
    }
  }

  void check_heights(std::uint32_t edge, std::span<const Vec3d> line) {
    std::vector<std::optional<SpanKind>> kinds(line.size());
    for (const RoadSpan& span : road_spans(roads_)) {
      if (span.edge != edge) continue;
      double built = 0;
      for (std::uint32_t i = span.from; i < span.to; ++i) {
        built += length(line[i + 1] - line[i]);
        const double most_rise = 0.6 * given_.number("max_grade", 0.12) * level_distance(line[i], line[i + 1]);
        require(std::abs(line[i + 1].y - line[i].y) <= most_rise, "a span that is too steep", line[i]);
        if (i > span.from) kinds[i] = span.kind;
      }
      const bool is_bridge = span.kind == SpanKind::bridge;
      (is_bridge ? found_.bridges : found_.tunnels) += built;
      const double longest = is_bridge ? given_.number("max_bridge", 600) : given_.number("max_tunnel", 2000);
      require(given_.boolean(is_bridge ? "bridges" : "tunnels", true) && built <= longest, "a span that is not allowed",
              line[span.from]);
    }
    for (std::size_t i = 0; i < line.size(); ++i) {
      const Vec3d ahead = line[std::min(i + 1, line.size() - 1)] - line[std::max<std::size_t>(i, 1) - 1];
      check_point(line[i], unit(Vec3d{-ahead.z, 0, ahead.x}) * half_width_, kinds[i]);
    }
  }

  void check_point(Vec3d point, Vec3d to_kerb, std::optional<SpanKind> kind) {
    for (const Vec3d at : {point - to_kerb, point, point + to_kerb}) {
      const auto ground = terrain_.height_at(at.x, at.z);
      require(ground.has_value(), "over no-data", at);
      if (!ground) return;
      require(*ground >= sea_ || (kind == SpanKind::bridge && at.y >= sea_ + 3 - slack), "in the water", at);
      require(given_.boolean("earthworks", true) || at.y > *ground, "in ground that stays as it is", at);
      const Numbers forbidden = given_.numbers("forbidden");
      for (std::size_t i = 0; i < forbidden.rows(); ++i) {
        const auto circle = forbidden.row(i);
        require(level_distance(at, {circle[0], 0, circle[1]}) >= circle[2], "in a forbidden area", at);
      }
    }
    const double offset = point.y - *terrain_.height_at(point.x, point.z);
    const double cut = given_.number("max_cut", 10);
    require(point.y >= sea_ - slack, "below the sea", point);
    if (kind == SpanKind::bridge) require(offset > 0, "a bridge in the ground", point);
    if (kind == SpanKind::tunnel) require(-offset >= std::min(7.0, 0.7 * cut) - slack, "a tunnel with no roof", point);
    if (!kind) {
      const double crown = 0.15 * (given_.boolean("earthworks", true) ? 1 : 1.5) + 0.02 * half_width_;
      require(offset >= -cut - slack && offset <= std::max(given_.number("max_fill", 10), crown) + slack,
              "too far from the ground", point);
    }
  }

  void check_nodes() {
    for (const auto& [node, arms] : arms_) {
      const Vec3d at = roads_.nodes()[node];
      for (std::size_t a = 0; a < arms.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
          require(std::abs(turn_at(arms[a], at, arms[b])) <= 135 * one_degree, "arms at a sharp angle", at);
        }
      }
    }
  }

  /// Two points may be within a road's width only if they are close along one edge, or both close to one node.
  void check_spacing() {
    struct Mark {
      Vec3d at;
      const RoadEdge* edge;
      double along;
    };
    std::vector<Mark> marks;
    for (const RoadEdge& edge : roads_.edges()) {
      const auto line = roads_.center_line(edge);
      for (std::size_t i = 0; i < line.size(); ++i) {
        marks.push_back({line[i], &edge, i == 0 ? 0 : marks.back().along + level_distance(line[i - 1], line[i])});
      }
    }
    std::ranges::sort(marks, {}, [](const Mark& mark) { return mark.at.x; });
    const double least = 2 * half_width_ + 2.2;
    for (auto a = marks.begin(); a != marks.end(); ++a) {
      for (auto b = a + 1; b != marks.end() && b->at.x - a->at.x < least; ++b) {
        if (level_distance(a->at, b->at) >= least) continue;
        const bool neighbours = a->edge == b->edge && std::abs(a->along - b->along) < 2 * least;
        require(neighbours || node_distance(roads_, a->at.x, a->at.z) < 1.5 * least, "roads that touch", a->at);
      }
    }
  }

  const Roads& roads_;
  const Parameters& given_;
  Heightfield terrain_;
  double sea_, half_width_;
  std::map<std::uint32_t, std::vector<Vec3d>> arms_;
  std::map<std::string, Vec3d> faults_;
  Audit found_;
};

}  // namespace

Heightfield sampled(Store& store, const HeightGrid& grid, const std::function<double(double, double)>& height) {
  HeightfieldBuilder builder(store, grid);
  for (std::uint32_t row = 0; row < grid.height; ++row) {
    for (std::uint32_t column = 0; column < grid.width; ++column) {
      builder.heights()[grid.index(column, row)] = static_cast<float>(height(grid.x(column), grid.z(row)));
    }
  }
  return *builder.seal();
}

Audit audit(const Roads& roads, const Parameters& parameters) { return Auditor(roads, parameters).run(); }

double node_distance(const Roads& roads, double x, double z) {
  double least = Box::unbounded;
  for (const Vec3d node : roads.nodes()) least = std::min(least, level_distance(node, {x, 0, z}));
  return least;
}

}  // namespace wayside::testing
