// What a file has for the tube tool to start from: airlocks, and the style of its own tubes.
#pragma once

#include <wayside/heightfield.hpp>
#include <wayside/tubes.hpp>

namespace wayside::viewer {

struct TubeEnd {
  TubeCell cell;
  std::optional<double> facing;  ///< Set for an airlock. In radians, clockwise from north.
  double height = 0;             ///< Of an airlock over the ground, in metres.
  friend bool operator==(const TubeEnd&, const TubeEnd&) = default;
};

/// The parameters of the plugin `tube` that say what a tube is like.
class TubeStyle {
 public:
  /// That of the last tubes layer in `content` that has one. It gets a turn cost if it has none.
  TubeStyle(const Content& content, const Heightfield& terrain);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double max_grade() const { return parameters_.number("max_grade"); }
  /// With every length that goes with it.
  void set_width(double width);
  void set_max_grade(double grade) { parameters_.set("max_grade", grade); }

 private:
  Parameters parameters_;
  double width_;
};

/// A tube that was laid with the mouse.
struct LaidTube {
  TubeEnd start, goal;
  TubeStyle style;
  Tube tube;
};

/// The sample nearest to a point, if that has data.
std::optional<TubeCell> nearest_sample(const Heightfield& terrain, Vec3d point);

/// The airlocks of the tubes layers in `content` that lie on the terrain, and at which no tube ends.
std::vector<TubeEnd> free_airlocks(const Content& content, const Heightfield& terrain);

}  // namespace wayside::viewer
