// The scenery around the train, kept as a renderer would keep it.
#pragma once

#include <map>

#include <wayside/scene.hpp>

namespace simulator {

using namespace wayside;

class Scenery {
 public:
  explicit Scenery(const Instances& instances);

  /// `position` is the cab's track position.
  void look_from(const Transform& cab, double position);
  /// What the last look saw.
  [[nodiscard]] std::string view() const;
  /// What came and went over all looks.
  [[nodiscard]] std::string totals() const;

 private:
  Placements placements_;
  Scene scene_;
  BlockTracker tracker_;
  std::map<BlockId, std::size_t> buffers_;  // Their triangles.
  std::vector<ObjectId> visible_;
  std::size_t entered_ = 0;
  std::size_t left_ = 0;
};

}  // namespace simulator
