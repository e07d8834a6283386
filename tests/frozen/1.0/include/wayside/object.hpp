// An object: a mesh and its materials.
#pragma once

#include <wayside/material.hpp>
#include <wayside/mesh.hpp>

namespace wayside {

/// A subtype, such as an animated object, has its rest pose here. An object may also hold placements of others; use
/// `traverse` to get them all.
class Object : public View {
 public:
  static constexpr std::string_view type_name = "object";
  using View::View;

  /// It reads as empty for an object with no faces.
  [[nodiscard]] Mesh mesh() const { return child<Mesh>("mesh"); }
  [[nodiscard]] std::size_t material_count() const { return children("material").size(); }
  [[nodiscard]] Material material(std::size_t index) const { return Material::from(child("material", index)); }
  [[nodiscard]] std::vector<Material> materials() const {
    std::vector<Material> list;
    for (const wayside_child& each : children("material")) list.push_back(Material::from(Content::share(each.content)));
    return list;
  }
};

namespace detail {
inline Result<Object> seal_with_materials(Store& store, Builder& builder, std::span<const Material> materials) {
  builder.remove("material");
  for (const Material& material : materials) {
    auto sealed = material.seal(store);
    if (!sealed) return sealed.error();
    builder.add("material", *std::move(sealed));
  }
  return builder.seal<Object>();
}
}  // namespace detail

inline Result<Object> make_object(Store& store, const Mesh& mesh, std::span<const Material> materials) {
  Builder builder(store, Object::type_name);
  return detail::seal_with_materials(store, builder.add("mesh", mesh), materials);
}

/// With no materials, the mesh gets a plain white one.
inline Result<Object> make_object(Store& store, const MeshData& data, std::span<const Material> materials = {}) {
  auto mesh = make_mesh(store, data);
  if (!mesh) return mesh.error();
  if (materials.empty() && !data.triangles.empty()) return make_object(store, *mesh, std::array{Material()});
  return make_object(store, *mesh, materials);
}

/// An object that shares all of `base` but its materials.
inline Result<Object> with_materials(Store& store, const Object& base, std::span<const Material> materials) {
  Builder builder(store, base);
  return detail::seal_with_materials(store, builder, materials);
}

/// An object that shares all of `base` but its mesh.
inline Result<Object> with_mesh(Store& store, const Object& base, const Mesh& mesh) {
  return Builder(store, base).set("mesh", mesh).seal<Object>();
}

}  // namespace wayside
