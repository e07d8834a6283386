// The disc's centre runs along the offset curve of the kerbs. That curve has a loop in each corner. Starting from a
// place where the disc is free, and turning on to the later part at each crossing, leaves all the loops out.
#include "kerb_trace.hpp"

#include "contacts.hpp"

namespace wayside::paving {

namespace {

constexpr std::size_t most_sections = 1000;

/// An arc about `center`. `bulge` is 1 if that is on the road's side of the kerb, and -1 if it is beyond the verge.
void add_arc(Vec2d center, double bulge, const KerbPoint& from, const KerbPoint& to, std::vector<KerbPoint>& kerb) {
  constexpr double finest = 0.975;  // The cosine of the turn at each point.
  std::vector<Vec2d> normals{from.outwards, to.outwards};
  while (dot(normals[0], normals[1]) < finest) {
    std::vector<Vec2d> finer{normals[0]};
    for (std::size_t i = 1; i < normals.size(); ++i) {
      finer.insert(finer.end(), {unit(right_of(normals[i] - normals[i - 1])) * bulge, normals[i]});
    }
    normals = std::move(finer);
  }
  for (std::size_t i = 1; i + 1 < normals.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(normals.size() - 1);
    const double radius = mix(length(plan(from.at) - center), length(plan(to.at) - center), share);
    const Vec2d at = center + normals[i] * (bulge * radius);
    const auto carried_on = [&](const KerbPoint& end) { return end.at.y + dot(end.slope, at - plan(end.at)); };
    kerb.push_back({raised(at, mix(carried_on(from), carried_on(to), share)), normals[i],
                    mix(from.slope, to.slope, share), mix(from.half, to.half, share)});
  }
}

/// The part of a half that is near the corner.
struct Leg {
  double half;
  std::vector<Section> sections;
};

/// A disc's least distance from the centre lines of some legs, as a share of what it needs.
double freedom(Vec2d disc, double radius, std::span<const Leg> legs) {
  double least = Box::unbounded;
  for (const auto& [half, sections] : legs) {
    for (std::size_t i = 1; i < sections.size(); ++i) {
      const Vec2d from = sections[i - 1].at;
      const Vec2d to = sections[i].at;
      least = std::min(least, length(mix(from, to, nearest_share(disc, from, to)) - disc) / (half + radius));
    }
  }
  return least;
}

class OffsetCurve {
 public:
  OffsetCurve(std::span<const Leg> legs, double radius, const Style& style) : radius_(radius), style_(style) {
    for (std::size_t i = 0; i < legs.size(); ++i) {
      const bool smooth = i > 0 && add_joint(legs[i - 1], legs[i]);
      if (i + 1 == legs.size()) last_leg_ = points_.size() - (smooth ? 1 : 0);
      if (smooth) points_.back().along = 0;
      for (const Section& section : std::span(legs[i].sections).subspan(smooth ? 1 : 0)) {
        const double along = i == 0 ? legs[i].sections.back().distance - section.distance : section.distance;
        add(kerb_of(section, legs[i].half, style), along);
      }
    }
    first_leg_end_ = legs.front().sections.size() - 1;
    std::erase_if(tips_, [&](std::size_t tip) { return freedom(points_[tip].disc, radius, legs) < 0.999; });
    tips_.push_back(points_.size() - 1);
  }

  [[nodiscard]] Vec2d first() const { return points_.front().disc; }
  [[nodiscard]] Vec2d last() const { return points_.back().disc; }

  [[nodiscard]] Trace follow() const {
    Trace trace;
    double share = 0;
    for (std::size_t i = 0; i < last_leg_;) {
      const auto [other, shares] = next_crossing(i, share);
      if (other == 0) {
        if (points_[i].buried || points_[i + 1].buried) return {};
        if (++i >= first_leg_end_) trace.kerb.push_back(points_[i].kerb);
        share = 0;
        continue;
      }
      const Mark leaving = mark(i, shares.x);
      const Mark joining = mark(other, shares.y);
      if (i < first_leg_end_ && trace.kerb.empty()) trace.back = leaving.along;
      if (other >= last_leg_) trace.ahead = joining.along;
      trace.has_fillet = true;
      trace.kerb.push_back(leaving.kerb);
      add_arc(leaving.disc, -1, leaving.kerb, joining.kerb, trace.kerb);
      trace.kerb.push_back(joining.kerb);
      i = other;
      share = shares.y;
    }
    trace.outcome = Trace::Outcome::found;
    return trace;
  }

 private:
  struct Mark {
    KerbPoint kerb;
    Vec2d disc;
    double along = 0;     // From the corner, on the first and last legs.
    bool buried = false;  // It lies on a centre line, and only keeps the curve in one piece.
  };

  void add(const KerbPoint& kerb, double along = 0) {
    points_.push_back({kerb, plan(kerb.at) + kerb.outwards * radius_, along});
  }

  void add_turn(Vec2d center, const KerbPoint& from, const KerbPoint& to) {
    std::vector<KerbPoint> arc;
    add_round(center, from, to, arc);
    for (const KerbPoint& point : arc) add(point);
  }

  /// Returns whether the two legs simply carry on.
  bool add_joint(const Leg& before, const Leg& after) {
    const Section& from = before.sections.back();
    const Section& to = after.sections.front();
    const double step = before.half - after.half;
    const double cosine = dot(from.heading, to.heading);
    const bool same_width = std::abs(step) < 0.02;
    if (same_width && cosine > 0.99995) return true;
    if (turns_away(from, to) && (same_width || cosine < 0.5)) {
      const std::size_t start = points_.size();
      add_turn(from.at, kerb_of(from, before.half, style_), kerb_of(to, after.half, style_));
      if (cosine < -0.9999) tips_.push_back((start + points_.size()) / 2);
      return false;
    }
    // The wider of two roads has a round end, out of which the narrower comes.
    const auto far_side = [&](Section section, double half) {
      static_cast<Station&>(section) = section.reversed();
      return kerb_of(section, half, style_);
    };
    if (!same_width && step > 0) add_turn(from.at, kerb_of(from, before.half, style_), far_side(from, before.half));
    points_.push_back({{}, from.at, 0, true});
    if (!same_width && step < 0) add_turn(to.at, far_side(to, after.half), kerb_of(to, after.half, style_));
    return false;
  }

  /// The first later segment to block segment `i` from `share` on, and the shares along both. 0 if there is none.
  [[nodiscard]] std::pair<std::size_t, Vec2d> next_crossing(std::size_t i, double share) const {
    std::pair<std::size_t, Vec2d> best{0, {Box::unbounded, 0}};
    const Vec2d from = points_[i].disc;
    const Vec2d to = points_[i + 1].disc;
    const std::size_t end = *std::upper_bound(tips_.begin(), tips_.end(), i);
    for (std::size_t k = std::max(i + 2, first_leg_end_); k < end; ++k) {
      if (points_[k].buried || points_[k + 1].buried) continue;
      if (cross(to - from, points_[k + 1].disc - points_[k].disc) <= 0) continue;
      const auto shares = crossing_shares(from, to, points_[k].disc, points_[k + 1].disc);
      if (shares && shares->x >= share && shares->x < best.second.x) best = {k, *shares};
    }
    return points_[i].buried || points_[i + 1].buried ? std::pair<std::size_t, Vec2d>() : best;
  }

  [[nodiscard]] Mark mark(std::size_t i, double share) const {
    const Mark& from = points_[i];
    const Mark& to = points_[i + 1];
    return {{mix(from.kerb.at, to.kerb.at, share), unit(mix(from.kerb.outwards, to.kerb.outwards, share)),
             mix(from.kerb.slope, to.kerb.slope, share), mix(from.kerb.half, to.kerb.half, share)},
            mix(from.disc, to.disc, share),
            mix(from.along, to.along, share)};
  }

  double radius_;
  const Style& style_;
  std::vector<Mark> points_;
  // The points that no crossing may skip: dead ends that stick out of a wider road, and the last.
  std::vector<std::size_t> tips_;
  std::size_t first_leg_end_ = 0;
  std::size_t last_leg_ = 0;
};

/// All of each half, but of the first and last only `reach` metres.
std::vector<Leg> legs_of(std::span<const Half> halves, double reach) {
  std::vector<Leg> legs;
  for (const Half& half : halves) {
    std::size_t from = 0;
    std::size_t to = half.count() - 1;
    if (&half == &halves.front()) {
      for (from = to - 1; from > 0 && half.road().size() - half[from].distance < reach;) --from;
    } else if (&half == &halves.back()) {
      for (to = 1; to + 1 < half.count() && half[to].distance < reach;) ++to;
    }
    Leg& leg = legs.emplace_back(Leg{half.road().half, {}});
    for (std::size_t i = from; i <= to; ++i) leg.sections.push_back(half[i]);
  }
  return legs;
}

}  // namespace

Section Half::operator[](std::size_t i) const {
  Section section = road_->sections[index(i)];
  if (left_) static_cast<Station&>(section) = section.reversed();
  section.distance = distance(section.distance);
  return section;
}

KerbPoint kerb_of(const Section& section, double half, const Style& style) {
  return {section.beside(half, style), right_of(section.heading), section.slope(), half};
}

bool turns_away(const Section& from, const Section& to) {
  const double turn = cross(from.heading, to.heading);
  return turn < 0 || (turn == 0 && dot(from.heading, to.heading) < 0);
}

void add_round(Vec2d center, const KerbPoint& from, const KerbPoint& to, std::vector<KerbPoint>& kerb) {
  add_arc(center, 1, from, to, kerb);
}

Trace trace_kerb(std::span<const Half> halves, double radius, const Style& style) {
  constexpr double nearly_free = 0.96;  // The chords of a bend lie a little inside it.
  const double longest = std::max(halves.front().road().size(), halves.back().road().size());
  double reach = 1.5 * (std::max(halves.front().road().half, halves.back().road().half) + radius);
  while (true) {
    const std::vector<Leg> legs = legs_of(halves, reach);
    std::size_t sections = 0;
    for (const Leg& leg : legs) sections += leg.sections.size();
    if (sections > most_sections) return {};
    const OffsetCurve curve(legs, radius, style);
    const double at_start = freedom(curve.first(), radius, std::span(legs).subspan(1));
    const double at_end = freedom(curve.last(), radius, std::span(legs).first(legs.size() - 1));
    if (std::min(at_start, at_end) >= nearly_free) {
      if (Trace trace = curve.follow(); trace.outcome == Trace::Outcome::found) return trace;
    }
    if (at_start < nearly_free && reach >= halves.front().road().size()) return {Trace::Outcome::first_too_short};
    if (at_end < nearly_free && reach >= halves.back().road().size()) return {Trace::Outcome::last_too_short};
    if (reach >= longest) {
      if (std::min(at_start, at_end) > 1 - 1e-6) return {};
      return {at_start < at_end ? Trace::Outcome::first_too_short : Trace::Outcome::last_too_short};
    }
    reach *= 2;
  }
}

}  // namespace wayside::paving
