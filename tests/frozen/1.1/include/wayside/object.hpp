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
  [[nodiscard]] std::vector<Material> materials() const;
};

/// Seals an object. Each surface of the mesh names one of `materials` by its index.
Result<Object> make_object(Store& store, const Mesh& mesh, std::span<const Material> materials);

/// With no materials, the mesh gets a plain white one.
Result<Object> make_object(Store& store, const MeshData& data, std::span<const Material> materials = {});

/// An object that shares all of `base` but its materials.
Result<Object> with_materials(Store& store, const Object& base, std::span<const Material> materials);

/// An object that shares all of `base` but its mesh.
Result<Object> with_mesh(Store& store, const Object& base, const Mesh& mesh);

}  // namespace wayside

#ifndef WAYSIDE_SEPARATE_GLUE
#include <wayside/glue/object.hpp>
#endif
