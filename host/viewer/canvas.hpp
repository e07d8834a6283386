// The multisampled buffers that a picture is drawn into, for a window and a file alike.
#pragma once

#include <wayside/texture.hpp>

#include "frame.hpp"

namespace wayside::viewer {

class Canvas {
 public:
  Canvas();

  /// Clears it, and makes it the target. Throws Failure for a size that the driver cannot draw.
  void begin(Size size);
  /// What is drawn from now on hides all that was drawn so far.
  static void clear_depth();
  /// For Frame::projection. Nothing nearer than `near_distance` shows, and nothing is too far.
  [[nodiscard]] gl::Matrix projection(const Transform& eye, double vertical_angle, double near_distance) const;
  /// Copies the picture to the window.
  void present();
  /// The picture, with no transparency.
  Texture read(Store& store);

 private:
  void resize(Size size);
  void resolve();

  Size size_;
  bool exact_depth_;  // Clip-space depth runs from 0 to 1, which keeps a float's precision at any distance.
  gl::Framebuffer drawn_;
  gl::Framebuffer resolved_;
  gl::Renderbuffer samples_;
  gl::Renderbuffer depths_;
  gl::Renderbuffer pixels_;
};

}  // namespace wayside::viewer
