// A flat panel being built. Its elements give places in pixels of the background picture, with y downwards.
#pragma once

#include <random>

#include <wayside/animated_object.hpp>
#include <wayside/driving.hpp>

#include "keys.hpp"

namespace bve_cab {

/// What [This] says of the view.
struct Screen {
  explicit Screen(Keys& keys);

  /// A pixel of the background, in the panel's own space.
  [[nodiscard]] Vec2d point(Vec2d pixel) const { return Vec2d{pixel.x - center.x, center.y - pixel.y} / resolution; }
  [[nodiscard]] wayside::PanelLayout layout() const;

  double resolution = 1024;  ///< Pixels across the picture.
  Vec2d center{0, 512};
  Vec2d origin{0, 512};
  Vec2d top_left{0, 0};
  Vec2d bottom_right{1024, 1024};
};

struct Picture {
  wayside::Material material;
  Vec2d size;  ///< In pixels.
};

class Panel {
 public:
  /// `layers` is the number of elements, each of which is drawn in a layer of its own.
  Panel(IHost& host, const wayside::Request& request, const Screen& screen, std::size_t layers);

  [[nodiscard]] const Screen& screen() const { return screen_; }
  [[nodiscard]] bool compatibility() const { return compatibility_; }

  /// What is made from now on lies in front of all that was made so far.
  void next_layer() { ++layer_; }

  /// The section's DaytimeImage, NighttimeImage and TransparentColor. Nothing, with an error, if it has no picture.
  std::optional<Picture> picture(Keys& keys);
  /// The same from other keys, of which the first names `day` and the second `night`.
  std::optional<Picture> picture(Keys& keys, std::string_view day_key, std::string_view day, std::string_view night_key,
                                 std::string_view night);
  /// One colour, from 0 to 255.
  [[nodiscard]] wayside::Material paint(wayside::Vec3d color) const;

  /// A state: `corner` is its top left, from the part's place. It shows the picture's height from `from` to `to`.
  wayside::Reference rectangle(const wayside::Material& material, Vec2d corner, Vec2d size, double from = 0,
                               double to = 1);
  wayside::Reference shape(const wayside::MeshData& mesh, const wayside::Material& material);

  /// The section's Function in brackets, or else `otherwise`. One that does not compile is reported.
  std::string formula(Keys& keys, const std::string& otherwise);
  /// For a formula that is made from those. Throws Failure if it passes a limit.
  wayside::Function compile(const Keys& keys, const std::string& formula);

  /// Puts the part's origin at that pixel.
  void add(wayside::Part part, Vec2d location);
  /// Its rest pose is what shows while every variable is 0.
  wayside::Result<wayside::AnimatedObject> seal();

 private:
  void count_piece();
  wayside::Reference texture(Keys& keys, std::string_view key, std::string_view name, wayside::Vec3d clear);
  [[nodiscard]] wayside::Object rest_pose(const wayside::Object& animated) const;

  IHost& host_;
  std::string folder_;
  Screen screen_;
  bool compatibility_;
  std::size_t layers_;
  std::size_t layer_ = 0;
  std::uint64_t pieces_ = 0;
  std::minstd_rand chance_;  // For the numbers that formulas draw once. A file must always give the same.
  wayside::AnimationBuilder animation_;
  std::vector<wayside::Part> parts_;
};

}  // namespace bve_cab
