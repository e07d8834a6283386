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
      found.push_back(with_edges(in_arcs(std::span(corners).subspan(first, last - first + 1))));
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

  /// The stations' `along` is that of the line as it was given.
  [[nodiscard]] Line in_arcs(std::span<const Corner> corners) const {
    const auto right = [&](std::size_t leg) { return right_of(unit(corners[leg + 1].at - corners[leg].at)); };
    Line line{station(corners.front(), right(0))};
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
      const Corner& corner = corners[i];
      if (std::abs(corner.turn) <= curve_step) {
        extend(line, station(corner, (right(i - 1) + right(i)) / (1 + dot(right(i - 1), right(i)))), true);
        continue;
      }
      const double tangent = std::tan(corner.turn / 2);
      const double room = corner.need + std::min(spare(corners[i - 1], corner), spare(corner, corners[i + 1])) / 2;
      const double cut = std::min(room, wanted_radius(corner.turn) * std::abs(tangent));
      const auto toward = [&](const Corner& other) {
        const double share = cut / length(other.at - corner.at);
        return Corner{mix(corner.at, other.at, share), mix(corner.along, other.along, share)};
      };
      const Station entry = station(toward(corners[i - 1]), right(i - 1));
      const Station apex = station(corner, {});
      const Station exit = station(toward(corners[i + 1]), right(i));
      const double radius = cut / tangent;  // Negative to the left.
      const Vec2d pivot = in_plan(entry.at) + entry.right * radius;
      const int steps = static_cast<int>(std::ceil(std::abs(corner.turn) / curve_step));
      extend(line, entry, true);
      for (int step = 1; step <= steps; ++step) {
        // Heights are on a parabola, which lies in the plane of the two legs.
        const double share = 1.0 * step / steps;
        Station next = between(entry, exit, share);
        next.right = rotated(entry.right, corner.turn * share);
        const Vec2d at = pivot - next.right * radius;
        next.at = {at.x, mix(mix(entry.at.y, apex.at.y, share), mix(apex.at.y, exit.at.y, share), share), at.y};
        extend(line, next, false);
      }
    }
    extend(line, station(corners.back(), right(corners.size() - 2)), true);
    return line;
  }

  [[nodiscard]] Station station(const Corner& corner, Vec2d right) const {
    const Station given = station_at(given_, corner.along);
    return {{corner.at.x, given.at.y, corner.at.y}, right, corner.along, given.crossfall};
  }

  /// Adds a station, and before it one for each of the given line's, where a height or an edge may change.
  void extend(Line& line, const Station& next, bool is_straight) const {
    const Station last = line.back();
    if (length(in_plan(next.at - last.at)) < section_.grain() / 10) return;
    for (auto given = first_after(given_, last.along); given != given_.end() && given->along < next.along; ++given) {
      Station added = between(last, next, (given->along - last.along) / (next.along - last.along));
      if (is_straight) {
        added.at.y = given->at.y;
        added.crossfall = given->crossfall;
      }
      const double gap = std::min(length(in_plan(added.at - line.back().at)), length(in_plan(next.at - added.at)));
      if (gap > 20 * section_.grain()) line.push_back(added);
    }
    line.push_back(next);
  }

  [[nodiscard]] Line with_edges(Line line) const {
    for (std::size_t i = 1; i < line.size(); ++i) {
      line[i].edge = line[i - 1].edge = station_at(given_, (line[i - 1].along + line[i].along) / 2).edge;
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
    if (lines.empty()) network.joints.join(whole.joints[0], whole.joints[1]);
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
