#include "rest_pose.hpp"

namespace bve_animated {
namespace {

using wayside::MeshData;
using wayside::Object;
using wayside::Transform;

struct Piece {
  Object object;
  Transform transform;
};

/// Checked against the limits as they are gathered, before any is copied.
std::vector<Piece> pieces_of(IHost& host, std::span<const LoadedPart> parts) {
  std::vector<Piece> pieces;
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
  for (const auto& [part, state, at, rest_turn] : parts) {
    const Transform at_rest = part.transform * rest_turn;
    const auto add = [&, &where = at](const Object& object, const Transform& transform) {
      vertices += object.mesh().positions().size();
      triangles += object.mesh().triangles().size();
      host.check_limit(wayside::Limit::vertices, vertices, "vertices", where).value();
      host.check_limit(wayside::Limit::vertices, triangles, "triangles", where).value();
      host.check_limit(wayside::Limit::placements, pieces.size() + 1, "pieces", where).value();
      pieces.push_back({object, transform});
    };
    if (wayside::Placements(state).empty()) {
      add(state, at_rest);
      continue;
    }
    const wayside::Placements inner = host.traverse(state)->placements();
    for (std::size_t i = 0; i < inner.size(); ++i) {
      add(Object(inner[i].reference.wrapped()), at_rest * inner.transform(i));
    }
  }
  return pieces;
}

/// Puts `more` at `start` in an optional array, which is filled up to there first.
template <class T>
void append(std::vector<T>& merged, std::size_t start, std::span<const T> more, T absent = {}) {
  if (more.empty()) return;
  merged.resize(start, absent);
  merged.insert(merged.end(), more.begin(), more.end());
}

template <class T>
void fill_up(std::vector<T>& merged, std::size_t size, T absent = {}) {
  if (!merged.empty()) merged.resize(size, absent);
}

constexpr wayside::Color white{1, 1, 1, 1};

void append_mesh(MeshData& merged, const wayside::Mesh& mesh, const Transform& transform,
                 std::uint32_t first_material) {
  const auto base = static_cast<std::uint32_t>(merged.positions.size());
  for (const wayside::Vec3f point : mesh.positions()) {
    merged.positions.push_back(to_float(transform.point(to_double(point))));
  }
  append(merged.normals, base, mesh.normals());
  for (std::size_t i = base; i < merged.normals.size(); ++i) {
    merged.normals[i] = to_float(transform.normal(to_double(merged.normals[i])));
  }
  append(merged.uvs, base, mesh.uvs());
  append(merged.light_uvs, base, mesh.light_uvs());
  append(merged.colors, base, mesh.colors(), white);

  const bool mirrored = transform.mirrors();
  for (const wayside::Surface& surface : mesh.surfaces()) {
    for (const auto& [a, b, c] : mesh.triangles().subspan(surface.first, surface.count)) {
      merged.add_triangle({base + a, base + (mirrored ? c : b), base + (mirrored ? b : c)},
                          first_material + surface.material, surface.shading);
    }
  }
}

}  // namespace

Object merge_rest_pose(IHost& host, std::span<const LoadedPart> parts) {
  MeshData merged;
  wayside::Builder builder(host, Object::type_name);
  std::unordered_map<const wayside_content*, std::uint32_t> first_materials;
  std::uint32_t material_count = 0;
  const std::vector<Piece> pieces = pieces_of(host, parts);
  for (const auto& [object, transform] : pieces) {
    host.check_cancelled().value();
    const auto [known, added] = first_materials.try_emplace(object.record(), material_count);
    if (added) {
      for (const wayside::Content& material : object.child_list("material")) builder.add("material", material);
      material_count += static_cast<std::uint32_t>(object.material_count());
    }
    append_mesh(merged, object.mesh(), transform, known->second);
  }
  fill_up(merged.normals, merged.positions.size());
  fill_up(merged.uvs, merged.positions.size());
  fill_up(merged.light_uvs, merged.positions.size());
  fill_up(merged.colors, merged.positions.size(), white);
  return *builder.add("mesh", *make_mesh(host, merged)).seal<Object>();
}

}  // namespace bve_animated
