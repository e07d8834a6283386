// Joining roads that share no node. In a game's map they are painted one over another, and whatever looks joined is.
#include <map>

#include "segment_grid.hpp"

namespace wayside::lanes {

namespace {

// In widths of the road that ends: how far short of another road's kerb it may stop.
constexpr double reach_aside = 0.25;
constexpr double reach_ahead = 1;
constexpr double reach_of_bridge = 4;  // To an end that faces it. A bridge's ramps lie beyond its two points.

struct Spot {
  std::uint32_t stretch = 0;
  double along = 0;
};

/// A spot, and the nearest to it on some road.
struct Contact {
  Spot from, to;
  Vec3d step;
  double gap = 0;  // To that road's kerb. Negative on its surface.
};

class Joiner {
 public:
  Joiner(v1::IHost& host, Network& network)
      : host_(host),
        network_(network),
        stretches_(network.stretches),
        grid_(host, stretches_),
        pieces_(network.joints),
        arms_(network.joints.size()),
        cuts_(stretches_.size()) {
    for (const Stretch& stretch : stretches_) {
      pieces_.join(stretch.joints[0], stretch.joints[1]);
      for (const std::uint32_t joint : stretch.joints) ++arms_[network.joints.find(joint)];
    }
    TurnEstimate turns(host);
    for (const std::uint32_t arms : arms_) turns.add_junction(arms);
  }

  void join_crossings() {
    for (const auto cell : grid_.cells()) {
      host_.check_cancelled().value();
      for (std::size_t a = 0; a < cell.size(); ++a) {
        for (std::size_t b = a + 1; b < cell.size(); ++b) join_if_crossing(cell[a], cell[b]);
      }
    }
  }

  /// A loose end joins the nearest road that it reaches, and any end that faces it.
  void join_loose_ends() {
    for (std::uint32_t index = 0; index < stretches_.size(); ++index) {
      for (const std::uint32_t end : {0U, 1U}) {
        if (is_loose({index, end})) join_loose_end({index, end});
      }
    }
  }

  /// Other contacts would mostly repeat a junction beside them, so they count only between separate pieces.
  void join_pieces() {
    for (std::uint32_t index = 0; index < stretches_.size(); ++index) {
      const Line& line = stretches_[index].line;
      if (stretches_[index].is_bridge) continue;
      for (std::size_t i = 0; i < line.size(); ++i) {
        if (i > 0 && i + 1 < line.size() && line[i].edge == line[i - 1].edge) continue;
        for (const Contact& contact : contacts({index, line[i].along}, 0)) {
          if (piece_of(contact.from) != piece_of(contact.to)) spare_.push_back(contact);
        }
      }
    }
    std::stable_sort(spare_.begin(), spare_.end(), [](auto& a, auto& b) { return a.gap < b.gap; });
    for (const Contact& contact : spare_) {
      if (piece_of(contact.from) != piece_of(contact.to)) join(contact.from, contact.to);
    }
  }

  std::vector<Stretch> cut_stretches() {
    std::vector<Stretch> parts;
    for (std::size_t index = 0; index < stretches_.size(); ++index) {
      const Stretch& whole = stretches_[index];
      std::vector<Cut>& cuts = cuts_[index];
      std::sort(cuts.begin(), cuts.end());
      cuts.emplace_back(whole.size(), whole.joints[1]);
      Cut last{0, whole.joints[0]};
      for (const auto& [along, joint] : cuts) {
        if (along - last.first < 10 * whole.section.grain()) {
          network_.joints.join(last.second, joint);
          continue;
        }
        parts.push_back({part_of(whole.line, last.first, along, whole.section.grain()),
                         whole.section,
                         {last.second, joint},
                         {last.first == 0 ? whole.setbacks[0] : 0, along == whole.size() ? whole.setbacks[1] : 0},
                         whole.is_bridge});
        last = {along, joint};
      }
    }
    return parts;
  }

 private:
  using Cut = std::pair<double, std::uint32_t>;  // How far along, and the joint.

  std::uint32_t piece_of(Spot spot) { return pieces_.find(stretches_[spot.stretch].joints[0]); }
  bool is_loose(Arm arm) { return arms_[network_.joints.find(stretches_[arm.stretch].joints[arm.end])] == 1; }

  /// Whether one road is too high above another for them to meet.
  static bool passes_over(Vec3d step, const Stretch& road) {
    return std::abs(step.y) > std::max(3.0, road.section.half_width / 2) + length(in_plan(step)) / 2;
  }

  void join(Spot a, Spot b) {
    const std::uint32_t joint = network_.joints.add();
    host_.check_limit(Limit::placements, joint - arms_.size(), "places where roads touch").value();
    pieces_.join(piece_of(a), piece_of(b));
    for (const Spot spot : {a, b}) cuts_[spot.stretch].emplace_back(spot.along, joint);
  }

  void join_if_crossing(const SegmentGrid::Entry& a, const SegmentGrid::Entry& b) {
    if (a.stretch == b.stretch && b.station - a.station <= 1) return;
    const Stretch& first = stretches_[a.stretch];
    const Stretch& second = stretches_[b.stretch];
    if (first.is_bridge || second.is_bridge) return;
    const Station* p = &first.line[a.station];
    const Station* q = &second.line[b.station];
    const Vec2d apart = in_plan(q[0].at - p[0].at);
    const Vec2d along_p = in_plan(p[1].at - p[0].at);
    const Vec2d along_q = in_plan(q[1].at - q[0].at);
    const double area = cross(along_p, along_q);
    if (std::abs(area) <= 1e-6 * std::abs(dot(along_p, along_q))) return;
    const double share_p = cross(apart, along_q) / area;
    const double share_q = cross(apart, along_p) / area;
    if (std::max(std::abs(share_p - 0.5), std::abs(share_q - 0.5)) > 0.5 + 1e-9) return;
    const Station on_p = between(p[0], p[1], std::clamp(share_p, 0.0, 1.0));
    const Station on_q = between(q[0], q[1], std::clamp(share_q, 0.0, 1.0));
    if (grid_.cell_at(in_plan(on_p.at)) != a.cell || passes_over(on_q.at - on_p.at, first)) return;
    join({a.stretch, on_p.along}, {b.stretch, on_q.along});
  }

  /// One for each road whose kerb is within `reach`, the nearest first.
  [[nodiscard]] std::vector<Contact> contacts(Spot from, double reach) const {
    host_.check_cancelled().value();
    const Vec3d at = station_at(stretches_[from.stretch].line, from.along).at;
    std::map<std::uint32_t, Contact> nearest;
    for (const SegmentGrid::Entry& entry : grid_.around(in_plan(at), reach + grid_.half_width())) {
      const Stretch& road = stretches_[entry.stretch];
      const Station* ends = &road.line[entry.station];
      const Vec2d segment = in_plan(ends[1].at - ends[0].at);
      const double share = dot(in_plan(at - ends[0].at), segment) / dot(segment, segment);
      const Station there = between(ends[0], ends[1], std::clamp(share, 0.0, 1.0));
      const double distance = length(in_plan(there.at - at));
      const double half_width = road.section.half_width;
      const Contact contact{from, {entry.stretch, there.along}, there.at - at, distance - half_width};
      if (contact.gap > reach || passes_over(contact.step, road)) continue;
      if (road.is_bridge && std::min(there.along, road.size() - there.along) > half_width) continue;
      // A road meets itself only if it has come round in a loop.
      if (entry.stretch == from.stretch && std::abs(there.along - from.along) < 2 * distance + 6 * half_width) continue;
      Contact& best = nearest.try_emplace(entry.stretch, contact).first->second;
      if (contact.gap < best.gap) best = contact;
    }
    std::vector<Contact> found;
    found.reserve(nearest.size());
    for (const auto& [stretch, contact] : nearest) found.push_back(contact);
    std::stable_sort(found.begin(), found.end(), [](auto& a, auto& b) { return a.gap < b.gap; });
    return found;
  }

  /// Whether a contact is with a loose end that points back along `heading`.
  bool is_facing(const Contact& contact, Vec2d heading) {
    const Stretch& road = stretches_[contact.to.stretch];
    const std::uint32_t end = contact.to.along < road.size() / 2 ? 0 : 1;
    return std::abs(road.tip(end).along - contact.to.along) < road.section.half_width &&
           is_loose({contact.to.stretch, end}) && dot(road.inward(end), heading) > std::cos(45 * degree) &&
           std::abs(cross(heading, in_plan(contact.step))) < 2 * road.section.half_width;
  }

  void join_loose_end(Arm arm) {
    const Stretch& own = stretches_[arm.stretch];
    const double width = 2 * own.section.half_width;
    const Vec2d heading = -own.inward(arm.end);
    bool joined = false;
    for (const Contact& contact :
         contacts({arm.stretch, own.tip(arm.end).along}, width * (own.is_bridge ? reach_of_bridge : reach_ahead))) {
      const bool is_ahead = dot(heading, unit(in_plan(contact.step))) > std::cos(50 * degree);
      const bool reaches = contact.gap <= width * (is_ahead ? reach_ahead : reach_aside);
      if ((reaches && !joined) || (is_ahead && is_facing(contact, heading))) {
        join(contact.from, contact.to);
        joined = true;
      } else if (reaches) {
        spare_.push_back(contact);
      }
    }
  }

  v1::IHost& host_;
  Network& network_;
  const std::vector<Stretch>& stretches_;
  SegmentGrid grid_;
  Groups pieces_;                    // Of the joints that were there before: those that roads connect.
  std::vector<std::uint32_t> arms_;  // How many ends each of those has.
  std::vector<std::vector<Cut>> cuts_;
  std::vector<Contact> spare_;
};

}  // namespace

void join_touching(v1::IHost& host, Network& network) {
  Joiner joiner(host, network);
  joiner.join_crossings();
  joiner.join_loose_ends();
  joiner.join_pieces();
  network.stretches = joiner.cut_stretches();
}

}  // namespace wayside::lanes
