// What is drawn over the picture: outlines of blocks, and text.
#pragma once

#include <wayside/scene.hpp>
#include <wayside/texture.hpp>

#include "frame.hpp"

namespace wayside::viewer {

class Overlay {
 public:
  Overlay();

  /// Each block's square in yellow, and its bounds in cyan.
  void paint_blocks(const Scene& scene, std::span<const BlockId> blocks, const Frame& frame);
  /// Lines of UTF-8 on a dark panel at the top left, or the bottom left. The font has only ASCII: the rest shows as
  /// `?`.
  void paint_text(std::string_view text, bool at_bottom, Size size);

 private:
  struct Vertex {
    Vec3f position;
    Pixel8 color;  // Multiplied by alpha.
  };

  void add_outline(const Box& box, Vec3d eye, Pixel8 color);
  void add_quad(std::span<const Vertex, 4> corners);
  void flush(GLenum shape, const gl::Matrix& projection);

  gl::Program program_;
  gl::VertexArray layout_;
  gl::Buffer buffer_;
  std::vector<Vertex> vertices_;
};

}  // namespace wayside::viewer
