// Draws strokes, changing as little of OpenGL's state between them as it can.
#pragma once

#include "passes.hpp"

namespace wayside::viewer {

class Painter {
 public:
  Painter();

  void paint(const Passes& passes, const Frame& frame);
  /// The edges of the same triangles, over them.
  void paint_wires(const Passes& passes, const Frame& frame);

 private:
  enum class Pass { solid, cut_out, cores, blended, wires };
  /// Day, night and light map. Null where there is none to draw with.
  using Layers = std::array<const GpuTexture*, 3>;
  struct Variant {
    gl::Program program;
    GLint frame, projection, look, placing;
  };

  const Variant& variant(Pass pass, const Layers& layers);
  const Variant& use_look(const Look& look, Pass pass, const Frame& frame, const Variant* current);
  void paint(std::span<const Stroke> strokes, Pass pass, const Frame& frame);
  void flush();

  std::array<gl::Sampler, 9> samplers_;  // By Wrap along u, then along v.
  std::map<std::pair<Pass, unsigned>, Variant> variants_;
  std::vector<GLsizei> counts_;
  std::vector<const void*> starts_;
};

}  // namespace wayside::viewer
