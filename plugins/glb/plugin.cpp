// Flattens content into placed objects, and makes each of those a node over a shared mesh.
#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/plugin.hpp>
#include <wayside/world.hpp>

#include "looks.hpp"

namespace glb {
namespace {

using wayside::Placements;
using wayside::Vec3d;

/// Nothing for an object with no triangles.
std::optional<int> add_object(Document& document, Looks& looks, std::string_view name, const wayside::Object& object) {
  std::vector<Part> parts;
  for (Primitive& primitive : split_by_material(object.mesh())) {
    const Look look = looks.convert(object.material(primitive.material), primitive);
    if (look.texture || !primitive.light_uvs.empty()) primitive.uvs.resize(primitive.positions.size());
    parts.push_back(document.add_part(primitive, document.add_material(look)));
  }
  return parts.empty() ? std::nullopt : std::optional(document.add_mesh(name, parts));
}

/// The middle of the placements, to the nearest 4,096 m. Most programs read a node's translation as a float, whose
/// steps are half a metre at the northings of a map grid, so such distances are kept in one root node.
Vec3d far_origin(const Placements& placements) {
  constexpr double step = 4096;
  wayside::Box box;
  for (std::size_t i = 0; i < placements.size(); ++i) box.add(placements.transform(i).origin);
  if (box.empty()) return {};
  const Vec3d steps = box.min / (2 * step) + box.max / (2 * step);
  return Vec3d{std::round(steps.x), std::round(steps.y), std::round(steps.z)} * step;
}

/// Simplified ground would rise through the roads that lie on it, so a world's terrain is modelled here, where its
/// other layers are known.
wayside::Content with_terrain_modelled(wayside::v1::IHost& host, const wayside::World& world) {
  const auto is_terrain = [](const wayside::Content& layer) { return layer.is(wayside::Heightfield::type_name); };
  std::vector<wayside::Content> others = world.layers();
  if (std::erase_if(others, is_terrain) == 0 || others.empty()) return world;
  const wayside::Content draped = *wayside::make_world(host, {.layers = others});
  wayside::Builder builder(host, world);
  builder.remove("layer");
  for (const wayside::Content& layer : world.layers()) {
    wayside::Result<wayside::Content> model = layer;
    if (is_terrain(layer)) {
      model = host.generate({.kind = "model", .parameters = {{"content", layer}, {"draped", draped}}, .hints = true});
    }
    // Any other failure is left for the traversal, which knows what to report and go on from.
    if (model.status() == wayside::Status::over_limit) throw wayside::Failure(model.error());
    builder.add("layer", model ? *model : layer);
  }
  return *builder.seal();
}

class GlbPlugin final : public wayside::v1::IPlugin {
  wayside::Result<wayside::Bytes> encode(IHost& host, const wayside::Request& request) override try {
    const wayside::Content& content = request.input;
    const bool simplifies = content.is("world") && request.parameters.number("height_error") > 0;
    const Placements placements =
        host.traverse(simplifies ? with_terrain_modelled(host, wayside::World(content)) : content)->placements();
    if (placements.empty() && !content.is("object") && !content.is("world") && !content.is("car") &&
        !content.is("consist")) {
      return wayside::declined("content of type '" + std::string(content.type()) + "' has nothing to draw");
    }

    Document document(host);
    Looks looks(host, document);
    const std::size_t objects = placements.reference_count();
    std::vector<std::optional<int>> meshes;
    for (std::size_t i = 0; i < objects; ++i) {
      host.progress(static_cast<double>(i) / static_cast<double>(objects), "meshes and textures").value();
      const wayside::Reference reference = placements.reference(i);
      meshes.push_back(
          add_object(document, looks, wayside::file_name(reference.source()), wayside::Object(reference.wrapped())));
    }

    const Vec3d origin = far_origin(placements);
    for (std::size_t i = 0; i < placements.size(); ++i) {
      host.check_cancelled().value();
      const std::size_t object = placements.reference_index(i);
      if (!meshes[object]) continue;
      Pose pose = to_pose(placements.transform(i));
      pose.translation = pose.translation - origin;
      document.add_node(wayside::file_name(placements.reference(object).source()), *meshes[object], pose);
    }
    return document.finish(wayside::World(content).title(), origin);
  } catch (const std::bad_alloc&) {
    return wayside::Error{wayside::Status::over_limit,
                          "out of memory while building the glTF file; export less at once, or allow more memory"};
  }
};

}  // namespace
}  // namespace glb

WAYSIDE_PLUGIN(glb::GlbPlugin)
