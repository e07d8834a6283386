// Ownership of OpenGL's objects. Each must be made and destroyed while the one context is current.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include <epoxy/gl.h>

#include "platform/system.hpp"

namespace wayside::viewer::gl {

enum class Kind { buffer, framebuffer, program, renderbuffer, sampler, texture, vertex_array };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind Of>
class Owned {
 public:
  Owned() : name_(create(Of)) {}
  Owned(Owned&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Owned() {
    if (name_ != 0) destroy(Of, name_);
  }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using Buffer = Owned<Kind::buffer>;
using Framebuffer = Owned<Kind::framebuffer>;
using Renderbuffer = Owned<Kind::renderbuffer>;
using Sampler = Owned<Kind::sampler>;
using Texture = Owned<Kind::texture>;
using VertexArray = Owned<Kind::vertex_array>;

class Program : public Owned<Kind::program> {
 public:
  /// The sources are GLSL 3.30 without a version line. `shared` goes before each. Throws Failure.
  Program(std::string_view shared, std::string_view vertex, std::string_view fragment);

  [[nodiscard]] GLint uniform(const char* uniform_name) const { return glGetUniformLocation(name(), uniform_name); }
};

/// Column by column.
using Matrix = std::array<float, 16>;

inline void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

/// A place in the bound buffer, as OpenGL takes it.
inline const void* offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): it is never dereferenced.
}

/// Describes one attribute of the vertices in the bound buffer. Integers are read as fractions.
void attribute(GLuint index, GLint components, GLenum type, std::size_t stride, std::size_t at);

/// Throws Failure if any call since the last check has failed.
void check();

/// How to get OpenGL, to end a message with.
inline constexpr std::string_view install_advice =
    platform::is_windows
        ? "install the graphics card's driver, or put Mesa's opengl32.dll, which needs no card, beside this program"
        : "install the graphics card's driver, or Mesa, which needs no card (on Debian: libgl1 libegl1 libegl-mesa0 "
          "libgl1-mesa-dri)";

}  // namespace wayside::viewer::gl
