// Rounding the corners of centre lines. A line beside another has a cusp wherever that one bends more tightly than the
// distance between them, so each corner needs an arc whose radius is above the offset of the outermost lane.
#include "network.hpp"

namespace wayside::lanes {

namespace {

struct Corner {
  Vec2d at;
  double along = 0;  // On the line as it was given.
  double turn = 0;
  double need = 0;  // How much of each leg the tightest arc takes.
};

using Corners = std::vector<Corner>;

double spare(const Corner& from, const Corner& to) { return length(to.at - from.at) - from.need - to.need; }

class Rounder {
 public:
  explicit Rounder(const Stretch& stretch)
      : given_(stretch.line),
        section_(stretch.section),
        least_radius_(std::max(1.15 * section_.offset(0), section_.half_width / 4)) {}

  /// The smooth lines between the corners that cannot be rounded. None if the stretch has no length.
  [[nodiscard]] std::vector<Line> lines() const {
    constexpr int most_passes = 24;
    Corners corners;
    for (const Station& station : given_) corners.push_back({in_plan(station.at), station.along});
    corners = tidied(corners);
    for (int pass = 0; pass < most_passes && merge_crowded(corners); ++pass) corners = tidied(corners);

    std::vector<Line> found;
    std::size_t first = 0;
    for (const std::size_t last : find_breaks(corners)) {
      found.push_back(with_heights(in_arcs(std::span(corners).subspan(first, last - first + 1))));
      first = last;
    }
    return found;
  }

 private:
  /// Leaves out points that repeat or lie in a straight line, and measures the turn at the others.
  [[nodiscard]] Corners tidied(const Corners& corners) const {
    Corners kept;
    for (const Corner& next : corners) {
      if (!kept.empty() && length(next.at - kept.back().at) < section_.grain()) continue;
      if (kept.size() >= 2) {
        Corner& last = kept.back();
        const Vec2d in = last.at - kept[kept.size() - 2].at;
        if (std::abs(angle_between(in, next.at - last.at)) < 1e-6) kept.pop_back();
      }
      kept.push_back({next.at, next.along});
    }
    for (std::size_t i = 1; i + 1 < kept.size(); ++i) {
      kept[i].turn = angle_between(kept[i].at - kept[i - 1].at, kept[i + 1].at - kept[i].at);
      kept[i].need = least_radius_ * std::tan(std::abs(kept[i].turn) / 2);
    }
    return kept;
  }

  /// Makes one corner of two that are within a road's width and have no room for their arcs. The ends stay.
  bool merge_crowded(Corners& corners) const {
    Corners merged;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      merged.push_back(corners[i]);
      if (i + 1 == corners.size()) break;
      const Corner& next = corners[i + 1];
      if (spare(corners[i], next) >= 0 || length(next.at - corners[i].at) > 2 * section_.half_width) continue;
      const double share = i == 0 ? 0 : (i + 2 == corners.size() ? 1 : 0.5);
      merged.back() = {mix(corners[i].at, next.at, share), mix(corners[i].along, next.along, share)};
      ++i;
    }
    corners.swap(merged);
    return corners.size() < merged.size();
  }

  /// Gives up the sharper corner of each leg that is still too short, and gives the corners at which lines end.
  static std::vector<std::size_t> find_breaks(Corners& corners) {
    std::vector<std::size_t> breaks;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
      while (spare(corners[i], corners[i + 1]) < 0) {
        breaks.push_back(corners[i].need > corners[i + 1].need ? i : i + 1);
        corners[breaks.back()].need = 0;
      }
    }
    std::sort(breaks.begin(), breaks.end());
    if (corners.size() >= 2) breaks.push_back(corners.size() - 1);
    return breaks;
  }

  /// A generous radius that keeps the inner lane well on the road, if the road itself has a sharp corner.
  [[nodiscard]] double wanted_radius(double turn) const {
    const double cosine = std::cos(turn / 2);
    const double to_kerb = (section_.half_width - section_.offset(0) * cosine) / (1 - cosine);
    return std::max(least_radius_, std::min(0.7 * to_kerb, 6 * section_.half_width));
  }

  /// The stations have no heights yet, and their `along` is that of the line as it was given.
  [[nodiscard]] Line in_arcs(std::span<const Corner> corners) const {
    Line line;
    const auto add = [&](Vec2d at, Vec2d right, double along) {
      if (!line.empty() && length(at - in_plan(line.back().at)) < section_.grain() / 10) return;
      line.push_back({{at.x, 0, at.y}, right, along});
    };
    const auto right = [&](std::size_t leg) { return right_of(unit(corners[leg + 1].at - corners[leg].at)); };
    add(corners.front().at, right(0), corners.front().along);
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
      const Corner& corner = corners[i];
      if (std::abs(corner.turn) <= curve_step) {
        add(corner.at, (right(i - 1) + right(i)) / (1 + dot(right(i - 1), right(i))), corner.along);
        continue;
      }
      const double tangent = std::tan(corner.turn / 2);
      const double room = corner.need + std::min(spare(corners[i - 1], corner), spare(corner, corners[i + 1])) / 2;
      const double cut = std::min(room, wanted_radius(corner.turn) * std::abs(tangent));
      const auto toward = [&](const Corner& other) {
        const double share = cut / length(other.at - corner.at);
        return Corner{mix(corner.at, other.at, share), mix(corner.along, other.along, share)};
      };
      const Corner entry = toward(corners[i - 1]);
      const Corner exit = toward(corners[i + 1]);
      const double radius = cut / tangent;  // Negative to the left.
      const Vec2d pivot = entry.at + right(i - 1) * radius;
      const int steps = static_cast<int>(std::ceil(std::abs(corner.turn) / curve_step));
      for (int step = 0; step <= steps; ++step) {
        const Vec2d across = rotated(right(i - 1), corner.turn * step / steps);
        add(pivot - across * radius, across, mix(entry.along, exit.along, 1.0 * step / steps));
      }
    }
    add(corners.back().at, right(corners.size() - 2), corners.back().along);
    return line;
  }

  /// Takes heights and edges from the line as it was given, and adds a station for each of its own.
  [[nodiscard]] Line with_heights(const Line& flat) const {
    const double margin = 20 * section_.grain();
    Line line{flat.front()};
    auto given = std::partition_point(given_.begin(), given_.end(),
                                      [&](const Station& each) { return each.along <= flat.front().along; });
    for (std::size_t i = 1; i < flat.size(); ++i) {
      for (; given != given_.end() && given->along < flat[i].along; ++given) {
        const double share = (given->along - flat[i - 1].along) / (flat[i].along - flat[i - 1].along);
        const Station added = between(flat[i - 1], flat[i], share);
        if (std::min(length(added.at - line.back().at), length(flat[i].at - added.at)) > margin) line.push_back(added);
      }
      line.push_back(flat[i]);
    }
    for (std::size_t i = 0; i < line.size(); ++i) {
      const Station there = station_at(given_, line[i].along);
      line[i].at.y = there.at.y;
      line[i].crossfall = there.crossfall;
      line[i].edge =
          i + 1 < line.size() ? station_at(given_, (line[i].along + line[i + 1].along) / 2).edge : line[i - 1].edge;
    }
    measure(line);
    return line;
  }

  const Line& given_;
  Section section_;
  double least_radius_;
};

}  // namespace

void round_corners(v1::IHost& host, Network& network) {
  std::uint64_t points = 0;
  for (Stretch& whole : std::exchange(network.stretches, {})) {
    host.check_cancelled().value();
    std::vector<Line> lines = Rounder(whole).lines();
    whole.line = Line();
    if (lines.empty()) network.joints.unite(whole.joints[0], whole.joints[1]);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      host.check_limit(Limit::vertices, points += lines[i].size(), "points of centre lines").value();
      Stretch& part = network.stretches.emplace_back(whole);
      part.line = std::move(lines[i]);
      if (i + 1 == lines.size()) break;
      part.joints[1] = whole.joints[0] = network.joints.add();
      part.setbacks[1] = whole.setbacks[0] = 0;
    }
  }
}

}  // namespace wayside::lanes
