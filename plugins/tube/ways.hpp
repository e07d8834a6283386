// Roads and track, which a tube passes over or under and not round.
#pragma once

#include "obstacles.hpp"

namespace wayside::tube {

class Ways {
 public:
  /// A short stretch of one way.
  struct Stretch {
    Footprint line;    ///< Its reach is half the way's width.
    double low, high;  ///< Of its surface, in metres.
    std::size_t name;
  };

  explicit Ways(const Grid& grid);

  /// Such as "the road 'Street'". Gives what `add` takes.
  std::size_t add_name(std::string name);
  /// The middle of a way's surface, from one point to the next. What is off the map is left out.
  void add(Vec3d from, Vec3d to, double width, std::size_t name);

  [[nodiscard]] bool empty() const { return stretches_.empty(); }
  [[nodiscard]] std::size_t size() const { return stretches_.size(); }
  [[nodiscard]] const std::string& name(const Stretch& stretch) const { return names_[stretch.name]; }

  /// Visits, perhaps more than once, each stretch whose edge comes within `margin` of a short line.
  template <class Visit>
  void for_each_near(Vec2d from, Vec2d to, double margin, Visit visit) const {
    if (empty()) return;
    bins_around(from, to, margin).for_each([&](Spot at) {
      const auto bin = bins_.find(key_of(at));
      if (bin == bins_.end()) return;
      for (const std::size_t index : bin->second) {
        Footprint widened = stretches_[index].line;
        widened.reach += margin;
        if (widened.bars(from, to)) visit(stretches_[index]);
      }
    });
  }

 private:
  static std::int64_t key_of(Spot bin) { return std::int64_t{bin.row} * INT32_MAX + bin.column; }
  [[nodiscard]] Region bins_around(Vec2d from, Vec2d to, double margin) const;

  Vec2d low_, high_;  // The map's corners.
  double longest_;    // Of a stretch, in metres.
  std::vector<std::string> names_;
  std::vector<Stretch> stretches_;
  std::unordered_map<std::int64_t, std::vector<std::size_t>> bins_;
};

}  // namespace wayside::tube
