#include "painter.hpp"

#include "surface_shader.hpp"

namespace wayside::viewer {
namespace {

const GpuTexture* usable(const GpuTexture* texture) {
  return texture != nullptr && !texture->frames.empty() ? texture : nullptr;
}

void set_frame(GLint location, const Frame& frame) {
  set_uniform(location, std::array{pack(frame.light.light_direction), pack(frame.light.ambient_light, 0),
                                   pack(frame.light.directional_light, 0), pack(frame.fog.color, frame.fog.strength),
                                   pack(Vec3d{frame.fog.start, frame.fog.end - frame.fog.start, 0})});
}

void set_placing(GLint location, const Drawing& drawing, Vec3d eye) {
  const Transform& t = drawing.transform;
  const double side = t.mirrors() ? -1 : 1;
  set_uniform(location, std::array{pack(t.x, drawing.texture_shift.x), pack(t.y, drawing.texture_shift.y), pack(t.z),
                                   pack(t.origin - eye), pack(cross(t.y, t.z) * side), pack(cross(t.z, t.x) * side),
                                   pack(cross(t.x, t.y) * side)});
  glFrontFace(t.mirrors() ? GL_CW : GL_CCW);
  drawing.geometry->bind();
}

/// Mesa's software renderers take many times longer with it.
bool affords_anisotropy() {
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic") && !renderer.starts_with("llvmpipe") &&
         !renderer.starts_with("softpipe");
}

}  // namespace

Painter::Painter() {
  constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  const bool anisotropy = affords_anisotropy();
  for (std::size_t i = 0; i < samplers_.size(); ++i) {
    const GLuint sampler = samplers_[i].name();
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[i / wraps.size()]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[i % wraps.size()]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (anisotropy) glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
  }
}

const Painter::Variant& Painter::variant(Pass pass, const Layers& layers) {
  unsigned features = 0;
  for (const GpuTexture* layer : layers) features = 2 * features + (layer != nullptr ? 1U : 0U);
  if (const auto known = variants_.find({pass, features}); known != variants_.end()) return known->second;

  constexpr std::array pass_names{"SOLID", "CUT_OUT", "CORES", "BLENDED", "WIRES"};
  constexpr std::array layer_names{"DAY", "NIGHT", "LIGHT_MAP"};
  constexpr std::array sampler_names{"day_texture", "night_texture", "light_map"};
  std::string shared = std::string("#define ") + pass_names[static_cast<std::size_t>(pass)];
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i] != nullptr) shared.append("\n#define ").append(layer_names[i]);
  }
  Variant made{{shared.append(surface_shader::shared), surface_shader::vertex, surface_shader::fragment}};
  glUseProgram(made.program.name());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    glUniform1i(made.program.uniform(sampler_names[i]), static_cast<GLint>(i));
  }
  made.frame = made.program.uniform("frame");
  made.projection = made.program.uniform("projection");
  made.look = made.program.uniform("look");
  made.placing = made.program.uniform("placing");
  return variants_.emplace(std::pair(pass, features), std::move(made)).first->second;
}

const Painter::Variant& Painter::use_look(const Look& look, Pass pass, const Frame& frame, const Variant* current) {
  const Material& material = look.material;
  const double night = material.cross_fade ? frame.darkness : std::round(frame.darkness);
  Layers layers{usable(look.day), night > 0 ? usable(look.night) : nullptr, usable(look.light_map)};
  if (pass == Pass::wires) layers = {};

  const Variant& wanted = variant(pass, layers);
  if (&wanted != current) {
    glUseProgram(wanted.program.name());
    glUniformMatrix4fv(wanted.projection, 1, GL_FALSE, frame.projection.data());
    set_frame(wanted.frame, frame);
  }
  const auto sampler = 3 * static_cast<std::size_t>(material.wrap_u) + static_cast<std::size_t>(material.wrap_v);
  for (GLuint unit = 0; unit < layers.size(); ++unit) {
    if (layers[unit] == nullptr) continue;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, layers[unit]->frame_at(frame.age));
    glBindSampler(unit, samplers_[sampler].name());
  }
  const auto flag = [](bool on) { return on ? 1.0F : 0.0F; };
  set_uniform(wanted.look,
              std::array{pack(material.color, material.color.a), pack(material.emissive, night),
                         Vec4{material.glow.half_distance, material.glow.exponent},
                         Vec4{flag(material.blend == Blend::additive), flag(material.blend == Blend::opaque)}});
  gl::enable(GL_CULL_FACE, !material.two_sided);
  return wanted;
}

void Painter::flush() {
  if (counts_.empty()) return;
  glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, starts_.data(),
                      static_cast<GLsizei>(counts_.size()));
  counts_.clear();
  starts_.clear();
}

void Painter::paint(std::span<const Stroke> strokes, Pass pass, const Frame& frame) {
  if (strokes.empty()) return;
  const Variant* current = nullptr;
  Stroke last = strokes.front();
  for (const Stroke& stroke : strokes) {
    if (current == nullptr || stroke.look != last.look || stroke.drawing != last.drawing) {
      flush();
      check_cancelled(frame.cancel);
      const Variant& next = use_look(*stroke.look, pass, frame, current);
      if (&next != current || stroke.drawing != last.drawing) {
        set_placing(next.placing, *stroke.drawing, frame.eye.origin);
      }
      current = &next;
      last = stroke;
    }
    counts_.push_back(static_cast<GLsizei>(3 * stroke.count));
    starts_.push_back(gl::offset(stroke.first * sizeof(Triangle)));
  }
  flush();
}

void Painter::paint(const Passes& passes, const Frame& frame) {
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  paint(passes.solid, Pass::solid, frame);
  glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  paint(passes.cut_out, Pass::cut_out, frame);
  glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  paint(passes.cores, Pass::cores, frame);

  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.5F, 256);
  paint(passes.decals, Pass::blended, frame);
  glDisable(GL_POLYGON_OFFSET_FILL);
  paint(passes.blended, Pass::blended, frame);
}

void Painter::paint_wires(const Passes& passes, const Frame& frame) {
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glEnable(GL_POLYGON_OFFSET_LINE);
  glPolygonOffset(2, 512);
  for (const auto* strokes : {&passes.solid, &passes.cut_out, &passes.decals, &passes.blended}) {
    paint(*strokes, Pass::wires, frame);
  }
  glDisable(GL_POLYGON_OFFSET_LINE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace wayside::viewer
