// What lies behind everything: a railway's background, or else a plain sky and ground.
#pragma once

#include "frame.hpp"
#include "stage.hpp"

namespace wayside::viewer {

class Backdrop {
 public:
  explicit Backdrop(Stage& stage);

  /// The last picture stays until this one has loaded.
  void choose(const std::optional<Background>& background);
  /// Fills the target. Fog lies on it as on something `distance` away.
  void paint(const Frame& frame, double distance);

 private:
  struct Picture {
    Background background;
    std::shared_ptr<const GpuTexture> texture;
  };

  Stage& stage_;
  Picture wanted_;
  Picture shown_;
  gl::Program program_;
  gl::VertexArray no_vertices_;
  gl::Sampler sampler_;
};

}  // namespace wayside::viewer
