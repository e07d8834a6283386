// Finds where a tube passes through itself.
#include <numbers>

#include "shape.hpp"

namespace wayside::tube {
namespace {

constexpr std::size_t most_places = 64;

void note(Vec3d place, const Profile& profile, std::vector<Vec3d>& places) {
  const auto same = [&](Vec3d known) { return length(known - place) < 4 * profile.radius; };
  if (places.size() < most_places && std::none_of(places.begin(), places.end(), same)) places.push_back(place);
}

/// How far along each of two segments they are closest, from 0 to 1.
Vec2d closest(Vec3d start_a, Vec3d a, Vec3d start_b, Vec3d b) {
  const auto part = [](double of, double whole) { return whole > 0 ? std::clamp(of / whole, 0.0, 1.0) : 0.0; };
  const Vec3d apart = start_b - start_a;
  const double both = dot(a, b);
  const double first = part(dot(a, apart) * dot(b, b) - dot(b, apart) * both, dot(a, a) * dot(b, b) - both * both);
  const double on_b = part(both * first - dot(b, apart), dot(b, b));
  return {part(both * on_b + dot(a, apart), dot(a, a)), on_b};
}

/// Tests a tree of boxes over runs of spans against itself.
class SelfTest {
 public:
  SelfTest(const Sweep& sweep, const Profile& profile, std::vector<Vec3d>& places)
      : rings_(sweep.rings),
        profile_(profile),
        places_(places),
        thickness_(2 * std::max(profile.half_width, profile.half_height)),
        boxes_(2 * rings_.size()) {}

  void run() { within({0, 0, rings_.size() - 1}); }

 private:
  struct Run {
    std::size_t box, first, last;  // The last two are rings.

    [[nodiscard]] std::size_t size() const { return last - first; }
    [[nodiscard]] Run front() const { return {box + 1, first, first + size() / 2}; }
    [[nodiscard]] Run back() const { return {box + 2 * (size() / 2), first + size() / 2, last}; }
  };

  /// The tightest turn that does not fold takes this far to come back alongside itself.
  [[nodiscard]] double local() const { return thickness_ * std::numbers::pi / 2; }

  /// It also fills in the run's boxes.
  void within(const Run& run) {
    Box& box = boxes_[run.box];
    if (run.size() == 1) {
      box.add(rings_[run.first].center);
      return box.add(rings_[run.last].center);
    }
    within(run.front());
    within(run.back());
    box = boxes_[run.front().box];
    box.add(boxes_[run.back().box]);
    between(run.front(), run.back());
  }

  void between(const Run& early, const Run& late) {
    if (hits_left_ == 0 || rings_[late.last].distance - rings_[early.first].distance <= local()) return;
    const Vec3d ahead = boxes_[late.box].min - boxes_[early.box].max;
    const Vec3d behind = boxes_[early.box].min - boxes_[late.box].max;
    if (std::max({ahead.x, ahead.y, ahead.z, behind.x, behind.y, behind.z}) >= thickness_) return;
    if (early.size() > late.size()) {
      between(early.front(), late);
      between(early.back(), late);
    } else if (late.size() > 1) {
      between(early, late.front());
      between(early, late.back());
    } else if (early.last != late.first) {
      test(early.first, late.first);
    }
  }

  void test(std::size_t early, std::size_t late) {
    const auto way = [&](std::size_t i) { return rings_[i + 1].center - rings_[i].center; };
    const auto distance = [&](std::size_t i, double part) {
      return std::lerp(rings_[i].distance, rings_[i + 1].distance, part);
    };
    const Vec2d parts = closest(rings_[early].center, way(early), rings_[late].center, way(late));
    const Vec3d a = rings_[early].center + way(early) * parts.x;
    const Vec3d b = rings_[late].center + way(late) * parts.y;
    if (length(b - a) >= 0.99 * thickness_ || distance(late, parts.y) - distance(early, parts.x) <= local()) return;
    note((a + b) / 2.0, profile_, places_);
    --hits_left_;
  }

  const std::vector<Ring>& rings_;
  const Profile& profile_;
  std::vector<Vec3d>& places_;
  double thickness_;
  std::vector<Box> boxes_;
  std::size_t hits_left_ = 256 * most_places;  // A path that keeps going round one spot must not take for ever.
};

}  // namespace

void find_folds(const Sweep& sweep, const Profile& profile, std::vector<Vec3d>& places) {
  for (std::size_t i = 0; i + 1 < sweep.rings.size(); ++i) {
    const Vec3d way = sweep.rings[i].tangent + sweep.rings[i + 1].tangent;
    const auto corners = sweep.span_corners(i);
    for (std::size_t k = 0; k < sweep.corner_count; ++k) {
      if (dot(corners[k + sweep.corner_count] - corners[k], way) < -1e-6 * profile.radius) {
        note(sweep.rings[i].center, profile, places);
      }
    }
  }
}

void find_crossings(const Sweep& sweep, const Profile& profile, std::vector<Vec3d>& places) {
  SelfTest(sweep, profile, places).run();
}

}  // namespace wayside::tube
