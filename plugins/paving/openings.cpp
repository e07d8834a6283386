// An opening is convex, so what is left of a triangle is the part outside its first face, then the part of the rest
// that is outside its second, and so on.
#include "openings.hpp"

namespace wayside::paving {

namespace {

/// A corner of a piece of a triangle, and how much each of the triangle's own corners counts there.
struct PieceCorner {
  Vec3d at;
  Vec3d weights;
};
using Piece = std::vector<PieceCorner>;

/// The points for which `dot(normal, point - through)` is 0 or more.
struct HalfSpace {
  Vec3d normal;
  Vec3d through;
};

std::array<HalfSpace, 5> faces_of(const Opening& opening) {
  const auto& [a, b, c] = opening.corners;
  const Vec3d up = unit(cross(b - a, c - a));
  const auto side = [](Vec3d from, Vec3d to) { return HalfSpace{raised(-right_of(plan(to - from)), 0), from}; };
  return {
      {{-up, a + Vec3d{0, opening.top, 0}}, {up, a + Vec3d{0, opening.bottom, 0}}, side(a, b), side(b, c), side(c, a)}};
}

/// The parts inside and outside.
std::pair<Piece, Piece> split(const Piece& piece, const HalfSpace& space) {
  std::pair<Piece, Piece> parts;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const PieceCorner& from = piece[i];
    const PieceCorner& to = piece[(i + 1) % piece.size()];
    const double here = dot(space.normal, from.at - space.through);
    const double there = dot(space.normal, to.at - space.through);
    if (here >= 0) parts.first.push_back(from);
    if (here <= 0) parts.second.push_back(from);
    if (here * there >= 0) continue;
    const double share = here / (here - there);
    parts.first.push_back({mix(from.at, to.at, share), mix(from.weights, to.weights, share)});
    parts.second.push_back(parts.first.back());
  }
  return parts;
}

/// In plan.
double area_of(const Piece& piece) {
  double twice = 0;
  for (std::size_t i = 2; i < piece.size(); ++i)
    twice += cross(piece[i - 1].at - piece[0].at, piece[i].at - piece[0].at).y;
  return twice / 2;
}

/// Appends what is outside an opening. Returns whether any of the piece was inside.
bool subtract(const Piece& piece, const std::array<HalfSpace, 5>& faces, std::vector<Piece>& left) {
  constexpr double smallest = 1e-5;  // In square metres. Less is only what rounding leaves between two openings.
  const std::size_t before = left.size();
  Piece rest = piece;
  for (const HalfSpace& face : faces) {
    auto [inside, outside] = split(rest, face);
    if (area_of(inside) < 1e-10) {
      left.resize(before);
      left.push_back(piece);
      return false;
    }
    if (area_of(outside) > smallest) left.push_back(std::move(outside));
    rest = std::move(inside);
  }
  return true;
}

void add_piece(const Piece& piece, const Triangle& whole, Vec3d origin, MeshData& mesh) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const auto& [at, weights] : piece) {
    const auto blend = [&](const auto& of) {
      const Vec3f share = to_float(weights);
      return of(whole[0]) * share.x + of(whole[1]) * share.y + of(whole[2]) * share.z;
    };
    const Vec3f color =
        blend([&](std::uint32_t i) { return Vec3f{mesh.colors[i].r, mesh.colors[i].g, mesh.colors[i].b}; });
    mesh.normals.push_back(unit(blend([&](std::uint32_t i) { return mesh.normals[i]; }), {0, 1, 0}));
    mesh.colors.push_back({color.x, color.y, color.z});
    mesh.positions.push_back(to_float(at - origin));
  }
  for (std::uint32_t i = first + 2; i < mesh.positions.size(); ++i) {
    const auto from_first = [&](std::uint32_t k) {
      return to_double(mesh.positions[k]) - to_double(mesh.positions[first]);
    };
    if (cross(from_first(i - 1), from_first(i)).y > 0) mesh.triangles.push_back({first, i - 1, i});
  }
}

Box box_of(const std::array<Vec3d, 3>& corners) {
  Box box;
  for (const Vec3d corner : corners) box.add(corner);
  return box;
}

}  // namespace

Openings::Openings(std::vector<Opening> openings) : openings_(std::move(openings)) {
  for (std::uint32_t i = 0; i < openings_.size(); ++i) buckets_.add(i, box_of(openings_[i].corners));
  buckets_.close();
}

void Openings::cut(MeshData& mesh, Vec3d origin) const {
  if (empty()) return;
  Box all;
  for (const Vec3f position : mesh.positions) all.add(origin + to_double(position));
  if (buckets_.find(all).empty()) return;
  for (const Triangle& triangle : std::exchange(mesh.triangles, {})) {
    const auto corner = [&](std::size_t i) { return origin + to_double(mesh.positions[triangle[i]]); };
    const Box box = box_of({corner(0), corner(1), corner(2)});
    std::vector<Piece> pieces{{{corner(0), {1, 0, 0}}, {corner(1), {0, 1, 0}}, {corner(2), {0, 0, 1}}}};
    bool touched = false;
    for (const std::uint32_t i : buckets_.find(box)) {
      const Opening& opening = openings_[i];
      const Box floor = box_of(opening.corners);
      if (box.min.y > floor.max.y + opening.top || box.max.y < floor.min.y + opening.bottom) continue;
      const auto faces = faces_of(opening);
      for (const Piece& piece : std::exchange(pieces, {})) touched = subtract(piece, faces, pieces) || touched;
    }
    if (!touched) {
      mesh.triangles.push_back(triangle);
      continue;
    }
    for (const Piece& piece : pieces) add_piece(piece, triangle, origin, mesh);
  }
}

}  // namespace wayside::paving
