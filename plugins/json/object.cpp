// Textures, sounds, objects, and a world's placements of them.
#include <set>

#include <zlib.h>

#include <wayside/object.hpp>
#include <wayside/sound.hpp>
#include <wayside/texture.hpp>
#include <wayside/world.hpp>

#include "section.hpp"

namespace wayside::json {

namespace {

/// Of the first frame at 8 bits, with clear pixels all zero: what any two decoders can agree on. Most of them narrow a
/// 16-bit channel by taking its high byte.
std::string checksum(const Texture& texture) {
  std::vector<Pixel8> pixels = texture.to_pixels8();
  const auto wide = texture.pixels<std::uint16_t>();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    for (std::size_t c = 0; c < 4 && !wide.empty(); ++c) pixels[i][c] = static_cast<std::uint8_t>(wide[i][c] >> 8U);
    if (pixels[i][3] == 0) pixels[i] = {};
  }
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%08lx",
                crc32_z(0, pixels.front().data(), pixels.size() * sizeof(Pixel8)));
  return digits.data();
}

void summarize_texture(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const Texture texture(content);
  summary["width"] = texture.width();
  summary["height"] = texture.height();
  summary["frames"] = texture.frame_count();
  summary["rgba_crc32"] = checksum(texture);
}

void summarize_sound(v1::IHost& /*host*/, const Content& content, Json& summary) {
  const Sound sound(content);
  summary["channels"] = sound.channels();
  summary["rate"] = sound.rate();
  summary["frames"] = sound.frame_count();
}

void add_texture_files(const Object& object, std::set<std::string>& files) {
  const Mesh mesh = object.mesh();
  for (const Surface& surface : mesh.surfaces()) {
    if (surface.count == 0) continue;
    const Material material = object.material(surface.material);
    for (const Reference& texture : {material.texture, material.night_texture}) {
      if (!texture.source().empty()) files.emplace(texture.source());
    }
  }
}

void summarize_object(v1::IHost& host, const Content& content, Json& summary) {
  const Placements instances = host.traverse(content)->placements();
  std::set<std::string> textures;
  std::vector<Mesh> meshes;
  bool animated = false;
  for (std::size_t i = 0; i < instances.reference_count(); ++i) {
    const Object object(instances.reference(i).wrapped());
    meshes.push_back(object.mesh());
    add_texture_files(object, textures);
    animated = animated || object.is("object/animated");
  }

  std::uint64_t triangles = 0;
  for (std::size_t i = 0; i < instances.size(); ++i)
    triangles += meshes[instances.reference_index(i)].triangles().size();
  // Objects that place others multiply. A closed surface has two triangles for each vertex.
  host.check_limit(Limit::vertices, triangles / 2, "pairs of triangles").value();
  double area = 0;
  Box box;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    host.check_cancelled().value();
    const Mesh& mesh = meshes[instances.reference_index(i)];
    const auto positions = mesh.positions();
    for (const Triangle& triangle : mesh.triangles()) {
      std::array<Vec3d, 3> corners;
      for (std::size_t k = 0; k < 3; ++k) {
        box.add(corners[k] = instances.transform(i).point(to_double(positions[triangle[k]])));
      }
      area += length(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
    }
  }
  summary["triangles"] = triangles;
  summary["area"] = area;
  summary["min"] = point(box.empty() ? Vec3d() : box.min);
  summary["max"] = point(box.empty() ? Vec3d() : box.max);
  summary["textures"] = textures.size();
  summary["animated"] = animated;
}

void summarize_world(v1::IHost& /*host*/, const Content& content, Json& summary) {
  summary["placements"] = World(content).placements().size();
}

void list_world(v1::IHost& /*host*/, const Content& content, Lists& lists) {
  const Placements placements = World(content).placements();
  std::vector<Reference> objects;
  objects.reserve(placements.reference_count());
  for (std::size_t i = 0; i < placements.reference_count(); ++i) objects.push_back(placements.reference(i));
  std::uint64_t least_bytes = 0;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    least_bytes += objects[placements.reference_index(i)].source().size() + 50;
  }
  lists.check_room(least_bytes);
  lists.open("placements");
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Role role = placements.role(i);
    lists.add({{"object", objects[placements.reference_index(i)].source()},
               {"position", point(placements.transform(i).origin)},
               {"role", role == Role::signal  ? "signal"
                        : role == Role::stock ? "stock"
                                              : "scenery"}});
  }
}

}  // namespace

std::vector<Section> object_sections() {
  return {{Texture::type_name, summarize_texture},
          {Sound::type_name, summarize_sound},
          {Object::type_name, summarize_object},
          {World::type_name, summarize_world, list_world}};
}

}  // namespace wayside::json
