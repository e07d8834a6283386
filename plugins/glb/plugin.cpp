// Flattens content into placed objects, and makes each of those a node over a shared mesh.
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

class GlbPlugin final : public wayside::v1::IPlugin {
  wayside::Result<wayside::Bytes> encode(IHost& host, const wayside::Request& request) override try {
    const wayside::Content& content = request.input;
    const Placements placements = host.traverse(content)->placements();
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
