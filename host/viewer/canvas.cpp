#include "canvas.hpp"

namespace wayside::viewer {

Canvas::Canvas() : exact_depth_(epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control")) {
  if (exact_depth_) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
}

void Canvas::resize(Size size) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &most);
  const std::string shape = std::to_string(size.width) + "x" + std::to_string(size.height);
  if (size.width > most || size.height > most) {
    throw Failure({Status::over_limit, "cannot draw a picture of " + shape + ": this OpenGL driver allows " +
                                           std::to_string(most) + " pixels each way"});
  }
  const auto attach = [&](const gl::Framebuffer& frame, GLenum as, const gl::Renderbuffer& buffer, GLenum format,
                          GLsizei samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, frame.name());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, as, GL_RENDERBUFFER, buffer.name());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    throw Failure({Status::over_limit, "OpenGL has no room for a picture of " + shape + "; try a smaller --size"});
  };
  constexpr GLsizei samples = 4;  // Every OpenGL 3.3 driver has these.
  attach(resolved_, GL_COLOR_ATTACHMENT0, pixels_, GL_RGBA8, 0);
  attach(drawn_, GL_COLOR_ATTACHMENT0, samples_, GL_RGBA8, samples);
  attach(drawn_, GL_DEPTH_ATTACHMENT, depths_, GL_DEPTH_COMPONENT32F, samples);
  size_ = size;
}

void Canvas::begin(Size size) {
  if (size != size_) resize(size);
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
  glViewport(0, 0, size.width, size.height);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_GEQUAL);
  glClearDepth(0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Canvas::clear_depth() {
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
}

gl::Matrix Canvas::projection(const Transform& eye, double vertical_angle, double near_distance) const {
  const double up = std::tan(vertical_angle / 2);
  const std::array rows{pack(eye.x / (up * size_.aspect())), pack(eye.y / up),
                        exact_depth_ ? pack(Vec3d(), near_distance) : pack(eye.z, 2 * near_distance), pack(-eye.z)};
  gl::Matrix matrix{};
  for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i] = rows[i % 4][i / 4];
  return matrix;
}

void Canvas::resolve() {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
  glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.name());
}

void Canvas::present() {
  // Samples can be resolved only into a buffer of the very same format, which a window's need not be.
  resolve();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Texture Canvas::read(Store& store) {
  resolve();
  const auto width = static_cast<std::uint32_t>(size_.width);
  const auto height = static_cast<std::uint32_t>(size_.height);
  TextureBuilder<> picture(store, width, height);
  const std::span<Pixel8> pixels = picture.pixels();
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  gl::check();
  for (std::size_t row = 0; row < height / 2; ++row) {
    const std::span<Pixel8> upper = pixels.subspan(row * width, width);
    std::swap_ranges(upper.begin(), upper.end(), pixels.subspan((height - 1 - row) * width).begin());
  }
  for (Pixel8& pixel : pixels) pixel[3] = UINT8_MAX;
  return *picture.seal();
}

}  // namespace wayside::viewer
