#include "review.hpp"

#include <set>

#include "contacts.hpp"

namespace wayside::paving {

namespace {

/// The greatest of some values, and where it is.
struct Worst {
  double value = 0;
  Vec3d at{};

  void consider(double other, Vec3d where) {
    if (other > value) *this = {other, where};
  }
};

void review_fit(const Way& way, const Site& site, Findings& findings) {
  constexpr double tolerance = 1;
  const Settings& settings = site.settings();
  Worst grade;
  Worst cut;
  Worst fill;
  for (std::size_t i = 0; i + 1 < way.points.size(); ++i) {
    const Vec3d at = way.points[i].at;
    const Vec3d step = way.points[i + 1].at - at;
    grade.consider(std::abs(step.y) / std::max(length(plan(step)), touching), at);
    if (way.points[i].ahead != Bed::ground) continue;
    cut.consider(site.height(plan(at)) - at.y, at);
    fill.consider(at.y - site.height(plan(at)), at);
  }
  if (grade.value > 1.01 * settings.max_grade) {
    findings.add("steep", Severity::warning, grade.at,
                 way.name() + " has a grade of " + spell(grade.value) +
                     ", since it cannot climb as far as it must within 'max_grade'");
  }
  if (!settings.tunnels && cut.value > settings.max_cut + tolerance) {
    findings.add("deep_earthworks", Severity::warning, cut.at,
                 way.name() + " is in a cutting " + spell(std::round(cut.value)) + " m deep, since 'tunnels' is off");
  }
  if (!settings.bridges && fill.value > settings.max_fill + tolerance) {
    findings.add("deep_earthworks", Severity::warning, fill.at,
                 way.name() + " is on a bank " + spell(std::round(fill.value)) + " m high, since 'bridges' is off");
  }
}

/// A corner, or the kerbed halves of one segment of a road.
class Paving {
 public:
  explicit Paving(const Patch& corner) : corner_(&corner) {}
  Paving(const Road& road, std::size_t segment) : road_(&road), segment_(segment) {}

  [[nodiscard]] std::uint32_t way() const { return corner_ != nullptr ? corner_->way : road_->sections[segment_].way; }

  /// Calls `visit` with the corners of each triangle.
  template <class Visit>
  void each_triangle(const Style& style, const Visit& visit) const {
    if (corner_ != nullptr) {
      for (const auto& [a, b, c] : corner_->triangles)
        visit(corner_->points[a].at, corner_->points[b].at, corner_->points[c].at);
      return;
    }
    each_side([&](const Section& from, const Section& to, double offset) {
      visit(from.crown(), from.beside(offset, style), to.crown());
      visit(to.crown(), from.beside(offset, style), to.beside(offset, style));
    });
  }

  /// Points just outside its kerb, where there should be no other road.
  [[nodiscard]] std::vector<Vec3d> surroundings(const Style& style) const {
    constexpr double beyond = 0.02;
    std::vector<Vec3d> points;
    if (corner_ != nullptr) {
      for (const KerbPoint& point : corner_->kerb) points.push_back(point.at + raised(point.outwards * beyond, 0));
      return points;
    }
    each_side([&](const Section& from, const Section& to, double offset) {
      points.push_back(between(from, to, 0.5).beside(offset + std::copysign(beyond, offset), style));
    });
    return points;
  }

 private:
  template <class Visit>
  void each_side(const Visit& visit) const {
    for (std::size_t side = 0; side < 2; ++side) {
      if (!road_->kerbed[side].has_segment(segment_)) continue;
      visit(road_->sections[segment_], road_->sections[segment_ + 1], side == 0 ? road_->half : -road_->half);
    }
  }

  const Patch* corner_ = nullptr;
  const Road* road_ = nullptr;
  std::size_t segment_ = 0;
};

bool lies_on(Vec3d point, const Paving& paving, const Style& style) {
  bool found = false;
  paving.each_triangle(style, [&](Vec3d a, Vec3d b, Vec3d c) {
    const auto side = [&](Vec3d from, Vec3d to) { return cross(plan(to - from), plan(point - from)); };
    found =
        found || (side(a, b) * side(b, c) > 0 && side(b, c) * side(c, a) > 0 && std::abs(a.y - point.y) < one_level);
  });
  return found;
}

}  // namespace

void review_ways(const Network& network, const Site& site, bool fitted, Findings& findings) {
  for (const Way& way : network.ways) {
    const auto off = std::find_if(way.points.begin(), way.points.end(),
                                  [&](const Point& point) { return !site.covers(plan(point.at)); });
    if (off != way.points.end()) {
      findings.add("off_terrain", Severity::warning, off->at,
                   way.name() + " leaves the terrain, and has no ground under it");
    }
    if (fitted) review_fit(way, site, findings);
  }
}

void review_overlaps(v1::IHost& host, const Network& network, std::span<const Road> roads,
                     std::span<const Patch> corners, const Settings& settings, Findings& findings) {
  std::vector<Paving> pieces(corners.begin(), corners.end());
  for (const Road& road : roads) {
    for (std::size_t i = 0; i + 1 < road.sections.size(); ++i) pieces.emplace_back(road, i);
  }
  std::vector<Box> boxes(pieces.size());
  Buckets buckets(32);
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    pieces[i].each_triangle(settings, [&](auto... points) { (boxes[i].add(points), ...); });
    buckets.add(i, boxes[i]);
  }
  buckets.close();

  std::vector<std::optional<std::pair<std::uint32_t, Vec3d>>> under(pieces.size());  // A way, and where.
  run_batches(host, {"overlaps", 0.1, 0.1}, pieces.size(), [&](std::size_t i) {
    const std::vector<Vec3d> points = pieces[i].surroundings(settings);
    if (points.empty()) return;
    for (const std::uint32_t other : buckets.find(boxes[i])) {
      const auto& [low, high] = boxes[other];
      for (const Vec3d point : points) {
        const bool in_box = point.x > low.x && point.x < high.x && point.z > low.z && point.z < high.z;
        if (other != i && in_box && lies_on(point, pieces[other], settings)) under[i] = {pieces[other].way(), point};
      }
    }
  });
  std::set<std::pair<std::size_t, std::size_t>> reported;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!under[i]) continue;
    const Way& first = network.ways[pieces[i].way()];
    const Way& second = network.ways[under[i]->first];
    if (!reported.insert(std::minmax(first.source, second.source)).second) continue;
    findings.add("overlap", Severity::warning, under[i]->second,
                 "the carriageway of " + first.name() + " overlaps " +
                     (first.source == second.source ? "itself" : second.name()));
  }
}

bool review_burial(std::span<const Footing> footings, const Site& site, Findings& findings) {
  const Settings& settings = site.settings();
  if (settings.earthworks) return false;
  Worst depth;
  for (const Footing& footing : footings) {
    if (footing.bed != Bed::ground && footing.bed != Bed::bridge) continue;
    depth.consider(site.excess(footing) - settings.clearance, raised(footing.center, footing.height));
  }
  if (depth.value == 0) return false;
  findings.add("buried", Severity::warning, depth.at,
               "a road lies in the ground and 'earthworks' is off, so the ground's mesh is cut away over it");
  return true;
}

}  // namespace wayside::paving
