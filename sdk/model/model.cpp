#include <wayside/sdk/model.hpp>
#include <wayside/sdk/text.hpp>

namespace wayside::sdk {

void fail(std::string cause, Location place) { throw Failure(failed(std::move(cause), std::move(place))); }

Color bounded_color(double red, double green, double blue, double alpha) {
  const auto bounded = [](double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0.0F; };
  return {bounded(red), bounded(green), bounded(blue), bounded(alpha)};
}

void set_emission(Material& material, const Color& light) {
  for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
    if (light.*channel <= 0) continue;
    material.color.*channel = std::max(material.color.*channel, light.*channel);
    material.emissive.*channel = light.*channel / material.color.*channel;
  }
}

std::uint32_t ModelBuilder::add_material(Material material) {
  material.name = name_to_utf8(material.name);
  materials_.push_back(std::move(material));
  return static_cast<std::uint32_t>(materials_.size() - 1);
}

void ModelBuilder::check_room(std::uint64_t vertices, std::uint64_t triangles, const Location& place) const {
  host_.check_cancelled().value();
  const auto sum = [](std::uint64_t some, std::uint64_t more) { return std::max(some + more, more); };
  host_.check_limit(Limit::vertices, sum(mesh_.positions.size(), vertices), "vertices", place).value();
  // A closed surface has two triangles for each vertex. Nodes that repeat a mesh could ask for any number.
  host_.check_limit(Limit::vertices, sum(mesh_.triangles.size(), triangles) / 2, "pairs of faces", place).value();
}

void ModelBuilder::place(const MeshData& part, const Transform& transform) {
  check_room(part.positions.size(), part.triangles.size());
  const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
  for (const Vec3f& stored : part.positions) {
    const Vec3d position = transform.point(to_double(stored));
    if (!(length(position) < std::numeric_limits<float>::max())) {
      fail("vertex " + std::to_string(mesh_.positions.size() - first) +
           " of a mesh has a position that is not a finite number");
    }
    mesh_.positions.push_back(to_float(position));
  }

  if (!part.normals.empty()) mesh_.normals.resize(first);
  for (const Vec3f& normal : part.normals) mesh_.normals.push_back(to_float(transform.normal(to_double(normal))));
  if (!part.uvs.empty()) mesh_.uvs.resize(first);
  const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
  for (const Vec2f& uv : part.uvs) mesh_.uvs.push_back({finite(uv.x), finite(uv.y)});
  if (!part.colors.empty()) mesh_.colors.resize(first, {1, 1, 1, 1});
  mesh_.colors.insert(mesh_.colors.end(), part.colors.begin(), part.colors.end());

  const bool mirrors = transform.mirrors();
  for (const Surface& surface : part.surfaces) {
    for (const auto& [a, b, c] : std::span(part.triangles).subspan(surface.first, surface.count)) {
      mesh_.add_triangle({first + a, first + (mirrors ? c : b), first + (mirrors ? b : c)}, surface.material,
                         surface.shading);
    }
  }
}

Result<Object> ModelBuilder::finish() {
  const std::size_t count = mesh_.positions.size();
  if (!mesh_.normals.empty()) mesh_.normals.resize(count);
  if (!mesh_.uvs.empty()) mesh_.uvs.resize(count);
  if (!mesh_.colors.empty()) mesh_.colors.resize(count, {1, 1, 1, 1});
  return make_object(host_, mesh_, materials_);
}

}  // namespace wayside::sdk
