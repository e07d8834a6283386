#include "mesher.hpp"

namespace wayside::paving {

std::uint32_t Mesher::add_vertex(Vec3d at, Vec3d normal, Vec2d uv) {
  mesh_.positions.push_back(to_float(raised(snapped(plan(at)) - origin_, at.y)));
  mesh_.normals.push_back(to_float(normal));
  mesh_.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(uv.y)});
  return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
}

void Mesher::add_face(Finish finish, std::initializer_list<Vec3d> corners) {
  const auto first = static_cast<std::uint32_t>(mesh_.positions.size());
  for (const Vec3d corner : corners) {
    if (const std::uint32_t last = add_vertex(corner); last > first + 1) add_triangle(finish, {first, last - 1, last});
  }
}

void Mesher::add_block(Finish finish, const std::array<Vec3d, 4>& bottom, const std::array<Vec3d, 4>& top) {
  add_face(finish, {top[0], top[1], top[2], top[3]});
  add_face(finish, {bottom[3], bottom[2], bottom[1], bottom[0]});
  for (std::size_t i = 0; i < 4; ++i) add_face(finish, {bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4], top[i]});
}

void Mesher::join_rows(Finish finish, std::uint32_t ahead, std::uint32_t count) {
  for (std::uint32_t i = ahead; i + 1 < ahead + count; ++i) {
    add_triangle(finish, {i - count, i - count + 1, i});
    add_triangle(finish, {i, i - count + 1, i + 1});
  }
}

Placement Mesher::place(v1::IHost& host, std::span<const Content> materials) {
  std::vector<Content> used;
  for (std::size_t finish = 0; finish < finishes; ++finish) {
    if (triangles_[finish].empty()) continue;
    const Shading shading = static_cast<Finish>(finish) < Finish::concrete ? Shading::smooth : Shading::flat;
    for (const Triangle& triangle : triangles_[finish])
      mesh_.add_triangle(triangle, static_cast<std::uint32_t>(used.size()), shading);
    used.push_back(materials[finish]);
  }
  return used.empty() ? Placement() : place_mesh(host, *make_mesh(host, mesh_), used, raised(origin_, 0));
}

}  // namespace wayside::paving
