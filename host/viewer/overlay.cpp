#include "overlay.hpp"

#include <stb_easy_font.h>

namespace wayside::viewer {
namespace {

constexpr std::string_view vertex_shader = R"(
uniform mat4 projection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 in_color;
flat out vec4 color;
void main() {
  color = in_color;
  gl_Position = projection * vec4(position, 1);
}
)";

constexpr std::string_view fragment_shader = R"(
flat in vec4 color;
out vec4 result;
void main() { result = color; }
)";

std::string printable(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_character = (byte & 0xC0U) == 0x80U;
    if (!continues_character) plain += c == '\n' || (byte >= ' ' && byte <= '~') ? c : '?';
  }
  return plain;
}

}  // namespace

Overlay::Overlay() : program_({}, vertex_shader, fragment_shader) {
  glBindVertexArray(layout_.name());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  gl::attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
  gl::attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
}

void Overlay::flush(GLenum shape, const gl::Matrix& projection) {
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glUseProgram(program_.name());
  glUniformMatrix4fv(program_.uniform("projection"), 1, GL_FALSE, projection.data());
  glBindVertexArray(layout_.name());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices_.size() * sizeof(Vertex)), vertices_.data(),
               GL_STREAM_DRAW);
  glDrawArrays(shape, 0, static_cast<GLsizei>(vertices_.size()));
  vertices_.clear();
}

void Overlay::add_outline(const Box& box, Vec3d eye, Pixel8 color) {
  const auto add_corner = [&](unsigned bits) {
    const Vec3d corner{((bits & 1U) != 0 ? box.max : box.min).x, ((bits & 2U) != 0 ? box.max : box.min).y,
                       ((bits & 4U) != 0 ? box.max : box.min).z};
    vertices_.push_back({to_float(corner - eye), color});
  };
  for (unsigned from = 0; from < 8; ++from) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((from & axis) != 0) continue;
      add_corner(from);
      add_corner(from | axis);
    }
  }
}

void Overlay::paint_blocks(const Scene& scene, std::span<const BlockId> blocks, const Frame& frame) {
  for (const BlockId id : blocks) {
    const SceneBlock block = scene.block(id);
    const Vec3d corner{block.square.x, block.bounds.min.y, block.square.z};
    add_outline(block.bounds, frame.eye.origin, {0, 160, 160, 160});
    add_outline({corner, corner + Vec3d{block.square.size, 0, block.square.size}}, frame.eye.origin,
                {255, 230, 0, 255});
  }
  flush(GL_LINES, frame.projection);
}

void Overlay::add_quad(std::span<const Vertex, 4> corners) {
  for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) vertices_.push_back(corners[corner]);
}

void Overlay::paint_text(std::string_view text, bool at_bottom, Size size) {
  constexpr float padding = 4;
  constexpr std::size_t most_vertices_in_a_character = 64;
  std::string plain = printable(text);
  stb_easy_font_spacing(0);
  const auto scale = static_cast<float>(std::max(1, std::min(size.width / 560, size.height / 340)));
  const float width = static_cast<float>(size.width) / scale;
  const float height = static_cast<float>(size.height) / scale;
  const float right = static_cast<float>(stb_easy_font_width(plain.data())) + 2 * padding;
  const float panel = static_cast<float>(stb_easy_font_height(plain.data())) + padding;
  const float top = at_bottom ? height - panel : 0;
  const Pixel8 shade{0, 0, 0, 150};
  add_quad(std::array<Vertex, 4>{
      {{{0, top}, shade}, {{right, top}, shade}, {{right, top + panel}, shade}, {{0, top + panel}, shade}}});

  std::vector<Vertex> quads(plain.size() * most_vertices_in_a_character);
  const int count = stb_easy_font_print(padding, top + padding, plain.data(), nullptr, quads.data(),
                                        static_cast<int>(quads.size() * sizeof(Vertex)));
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i)
    add_quad(std::span(quads).subspan(4 * i).first<4>());
  flush(GL_TRIANGLES, {2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1});
}

}  // namespace wayside::viewer
