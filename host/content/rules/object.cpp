// Objects and what they are made of: meshes, materials and textures.
#include <wayside/object.hpp>
#include <wayside/texture.hpp>

#include "content/rules.hpp"

namespace wayside::host {

namespace {

void check_texture(const Inspection& record) {
  const std::uint64_t size =
      std::uint64_t{record.value<std::uint32_t>("width")} * record.value<std::uint32_t>("height");
  record.require(size > 0, "its width or height is 0");
  const auto durations = record.array<float>("durations");
  for (const float seconds : durations) record.require(seconds >= 0, "a frame's duration is negative");
  record.optional<std::uint32_t>("plays");
  (void)record.array<Pixel8>("palette");

  std::uint64_t count = 0;
  if (__builtin_mul_overflow(size, std::max<std::size_t>(durations.size(), 1), &count)) count = UINT64_MAX;
  record.within(Limit::samples, count, "pixels");
  const wayside_array* pixels = record.content().find_array("pixels");
  if (pixels != nullptr && pixels->scalar == WAYSIDE_SCALAR_F32) {
    record.exactly<PixelF>("pixels", count);
  } else if (pixels != nullptr && pixels->scalar == WAYSIDE_SCALAR_U16) {
    record.exactly<Pixel16>("pixels", count);
  } else {
    record.exactly<Pixel8>("pixels", count);
  }
}

void check_mesh(const Inspection& record) {
  const std::size_t vertices = record.array<Vec3f>("positions").size();
  record.within(Limit::vertices, vertices, "vertices");
  record.optional<Vec3f>("normals", vertices);
  record.optional<Vec2f>("uvs", vertices);
  record.optional<Vec2f>("light_uvs", vertices);
  record.optional<Color>("colors", vertices);

  const auto triangles = record.array<Triangle>("triangles");
  std::uint32_t highest = 0;
  for (const Triangle& triangle : triangles) highest = std::max({highest, triangle[0], triangle[1], triangle[2]});
  if (!triangles.empty()) record.index("triangles", highest, vertices);

  std::uint64_t covered = 0;
  for (const Surface& surface : record.array<Surface>("surfaces")) {
    record.require(surface.first == covered, "each surface must start where the one before it ends");
    record.require(surface.shading <= Shading::flat, "a surface has an unknown shading");
    covered += surface.count;
  }
  record.require(covered == triangles.size(), "its surfaces must cover exactly its triangles");
}

void check_material(const Inspection& record) {
  record.text("name");
  record.optional<Color>("color");
  record.optional<Color>("emissive");
  for (const Glow& glow : record.optional<Glow>("glow")) {
    record.require(glow.half_distance >= 0 && glow.exponent >= 0, "its glow is negative");
  }
  for (const auto& modes : record.optional<std::array<std::uint32_t, 6>>("modes")) {
    record.require(static_cast<Wrap>(std::max(modes[0], modes[1])) <= Wrap::mirror, "it has an unknown wrap mode");
    record.require(static_cast<Blend>(modes[2]) <= Blend::opaque, "it has an unknown blend mode");
  }
  for (const wayside_child& child : record.content().children()) {
    const std::string_view name = detail::from_abi(child.name);
    if (name == "texture" || name == "night_texture" || name == "light_map") {
      record.references(name, Texture::type_name, 1);
    }
  }
}

void check_object(const Inspection& record) {
  record.children("mesh", Mesh::type_name, 1);
  const std::size_t materials = record.children("material", Material::type_name);
  const auto mesh = record.content().child<Mesh>("mesh");
  for (const Surface& surface : mesh.surfaces()) record.index("surfaces (material)", surface.material, materials);
}

}  // namespace

std::vector<Rule> object_rules() {
  return {{Texture::type_name, check_texture},
          {Mesh::type_name, check_mesh},
          {Material::type_name, check_material},
          {Object::type_name, check_object}};
}

}  // namespace wayside::host
