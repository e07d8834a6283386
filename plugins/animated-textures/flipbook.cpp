#include "flipbook.hpp"

namespace animated_textures {
namespace {

using namespace wayside;

/// Each frame of each material is an object of its own.
constexpr std::size_t most_states = 100'000;

/// The texture that sets the pace.
const Texture& timing_of(const Flipbook& flipbook) { return flipbook.day ? flipbook.day : flipbook.night; }

/// The triangles whose material `renumber` gives a new number, over the same vertices.
template <class Renumber>
Mesh faces_of(Store& store, const Mesh& mesh, Renumber renumber) {
  MeshData kept;
  for (const Surface& surface : mesh.surfaces()) {
    const std::optional<std::uint32_t> material = renumber(surface.material);
    if (!material) continue;
    for (const Triangle& triangle : mesh.triangles().subspan(surface.first, surface.count)) {
      kept.add_triangle(triangle, *material, surface.shading);
    }
  }
  return *Builder(store, mesh).copy("triangles", kept.triangles).copy("surfaces", kept.surfaces).seal<Mesh>();
}

/// The number of the frame that shows now. An endless loop goes by the clock, so that all copies keep in step.
Function current_frame(AnimationBuilder& animation, const Texture& texture) {
  std::vector<double> starts;
  double period = 0;
  for (const float duration : texture.durations()) starts.push_back(period += duration);
  starts.pop_back();

  if (texture.plays() == 0) {
    animation.variable("time");
  } else {
    animation.apply(Op::age).constant(period * texture.plays() - texture.durations().back() / 2).apply(Op::min);
  }
  return animation.constant(period).apply(Op::modulo).step(starts).end_function();
}

Reference frame_of(Store& store, const Texture& frames, std::size_t frame, const Reference& original) {
  if (!frames) return original;
  return *make_reference(store, *make_still(store, frames, frame % frames.frame_count()), original.source());
}

}  // namespace

Result<AnimatedObject> animate(Store& store, const Object& object, const Flipbooks& flipbooks) {
  std::size_t states = 0;
  for (const auto& [number, flipbook] : flipbooks) states += timing_of(flipbook).frame_count();
  if (states > most_states) {
    return Error{Status::over_limit, "its materials have " + std::to_string(states) + " frames in all, and at most " +
                                         std::to_string(most_states) +
                                         " are played; use fewer, or disable animated-textures"};
  }

  const Mesh still = faces_of(store, object.mesh(), [&](std::uint32_t material) {
    return flipbooks.contains(material) ? std::nullopt : std::optional(material);
  });
  std::vector<Part> parts;
  if (!still.triangles().empty()) {
    parts.push_back({.states = {*make_reference(store, *make_object(store, still, object.materials()))}});
  }

  AnimationBuilder animation;
  for (const auto& [number, flipbook] : flipbooks) {
    const Mesh faces = faces_of(store, object.mesh(), [own = number](std::uint32_t material) {
      return material == own ? std::optional(0U) : std::nullopt;
    });
    const Texture& timing = timing_of(flipbook);
    Part& part = parts.emplace_back(Part{.state_function = current_frame(animation, timing)});
    for (std::size_t frame = 0; frame < timing.frame_count(); ++frame) {
      Material material = object.material(number);
      material.texture = frame_of(store, flipbook.day, frame, material.texture);
      material.night_texture = frame_of(store, flipbook.night, frame, material.night_texture);
      part.states.push_back(*make_reference(store, *make_object(store, faces, std::array{material})));
    }
  }
  return make_animated_object(store, object, *animation.seal(store), parts);
}

}  // namespace animated_textures
