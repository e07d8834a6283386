// The longer functions of object.hpp. Not part of the API.
#pragma once

#include <wayside/glue/linkage.hpp>
#include <wayside/object.hpp>

namespace wayside {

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

WAYSIDE_GLUE std::vector<Material> Object::materials() const {
  std::vector<Material> list;
  for (const wayside_child& each : children("material")) list.push_back(Material::from(Content::share(each.content)));
  return list;
}

WAYSIDE_GLUE Result<Object> make_object(Store& store, const Mesh& mesh, std::span<const Material> materials) {
  Builder builder(store, Object::type_name);
  return detail::seal_with_materials(store, builder.add("mesh", mesh), materials);
}

WAYSIDE_GLUE Result<Object> make_object(Store& store, const MeshData& data, std::span<const Material> materials) {
  auto mesh = make_mesh(store, data);
  if (!mesh) return mesh.error();
  if (materials.empty() && !data.triangles.empty()) return make_object(store, *mesh, std::array{Material()});
  return make_object(store, *mesh, materials);
}

WAYSIDE_GLUE Result<Object> with_materials(Store& store, const Object& base, std::span<const Material> materials) {
  Builder builder(store, base);
  return detail::seal_with_materials(store, builder, materials);
}

WAYSIDE_GLUE Result<Object> with_mesh(Store& store, const Object& base, const Mesh& mesh) {
  return Builder(store, base).set("mesh", mesh).seal<Object>();
}

}  // namespace wayside
