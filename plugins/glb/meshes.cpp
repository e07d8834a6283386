#include "meshes.hpp"

#include <wayside/request.hpp>

namespace glb {

std::string name_of(const wayside::Reference& reference) {
  if (const std::string_view file = wayside::file_name(reference.source()); !file.empty()) return std::string(file);
  const wayside::Object object(reference.wrapped());
  const auto surfaces = object.mesh().surfaces();
  const bool is_named_by_material = !surfaces.empty() && object.children("part").empty();
  const std::string material = is_named_by_material ? object.material(surfaces[0].material).name : "";
  return material.empty() ? "object" : material;
}

std::optional<int> Meshes::add(std::string_view name, const wayside::Object& object) {
  const auto [known, added] = known_.try_emplace(object.record());
  if (added) known->second = {object, convert(name, object, split_by_material(object.mesh()))};
  return known->second.second;
}

std::optional<int> Meshes::add_mapped(std::string_view name, const wayside::Object& object,
                                      const wayside::Transform& to_uv) {
  if (!object.mesh().uvs().empty()) return add(name, object);
  std::vector<Primitive> primitives = split_by_material(object.mesh());
  for (Primitive& primitive : primitives) {
    primitive.uvs.reserve(primitive.positions.size());
    for (const wayside::Vec3f& position : primitive.positions) {
      const wayside::Vec3d uv = to_uv.point(to_double(position));
      // Rounding may leave the ground's edge just outside the picture.
      const auto within = [](double share) { return share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0.0F; };
      primitive.uvs.push_back({within(uv.x), within(uv.z)});
    }
  }
  return convert(name, object, std::move(primitives));
}

std::optional<int> Meshes::convert(std::string_view name, const wayside::Object& object,
                                   std::vector<Primitive> primitives) {
  std::vector<Part> parts;
  for (Primitive& primitive : primitives) {
    const Look look = looks_.convert(object.material(primitive.material), primitive);
    if (look.texture || !primitive.light_uvs.empty()) primitive.uvs.resize(primitive.positions.size());
    parts.push_back(document_.add_part(primitive, document_.add_material(look)));
  }
  return parts.empty() ? std::nullopt : std::optional(document_.add_mesh(name, parts));
}

}  // namespace glb
