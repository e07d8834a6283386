#include "gl.hpp"

#include <wayside/result.hpp>

namespace wayside::viewer::gl {
namespace {

void attach(GLuint program, GLenum stage, std::string_view shared, std::string_view body) {
  const std::string source = std::string("#version 330 core\n").append(shared).append(body);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 1024> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == 0) throw Failure(failed(std::string("the OpenGL driver refused a shader: ") + log.data()));
}

}  // namespace

GLuint create(Kind kind) {
  GLuint name = 0;
  switch (kind) {
    case Kind::buffer:
      glGenBuffers(1, &name);
      break;
    case Kind::framebuffer:
      glGenFramebuffers(1, &name);
      break;
    case Kind::program:
      name = glCreateProgram();
      break;
    case Kind::renderbuffer:
      glGenRenderbuffers(1, &name);
      break;
    case Kind::sampler:
      glGenSamplers(1, &name);
      break;
    case Kind::texture:
      glGenTextures(1, &name);
      break;
    case Kind::vertex_array:
      glGenVertexArrays(1, &name);
      break;
  }
  return name;
}

void destroy(Kind kind, GLuint name) {
  switch (kind) {
    case Kind::buffer:
      return glDeleteBuffers(1, &name);
    case Kind::framebuffer:
      return glDeleteFramebuffers(1, &name);
    case Kind::program:
      return glDeleteProgram(name);
    case Kind::renderbuffer:
      return glDeleteRenderbuffers(1, &name);
    case Kind::sampler:
      return glDeleteSamplers(1, &name);
    case Kind::texture:
      return glDeleteTextures(1, &name);
    case Kind::vertex_array:
      return glDeleteVertexArrays(1, &name);
  }
}

Program::Program(std::string_view shared, std::string_view vertex, std::string_view fragment) {
  attach(name(), GL_VERTEX_SHADER, shared, vertex);
  attach(name(), GL_FRAGMENT_SHADER, shared, fragment);
  glLinkProgram(name());
  GLint linked = 0;
  glGetProgramiv(name(), GL_LINK_STATUS, &linked);
  if (linked != 0) return;
  std::array<char, 1024> log{};
  glGetProgramInfoLog(name(), log.size(), nullptr, log.data());
  throw Failure(failed(std::string("the OpenGL driver refused a program: ") + log.data()));
}

void attribute(GLuint index, GLint components, GLenum type, std::size_t stride, std::size_t at) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, components, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, static_cast<GLsizei>(stride),
                        offset(at));
}

void check() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) {
    throw Failure({Status::over_limit, "OpenGL ran out of memory; try a smaller --size or --distance"});
  }
  if (error != GL_NO_ERROR) throw Failure(failed("OpenGL reported error " + std::to_string(error)));
}

}  // namespace wayside::viewer::gl
