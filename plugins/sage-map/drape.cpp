#include "drape.hpp"

#include <wayside/sdk/geometry.hpp>

namespace wayside::sage {

namespace {

// From the map's x and y to the world's x and z.
Vec2d to_plan(Vec2d at) { return {at.x, -at.y}; }

sdk::Decal decal_of(const Piece& piece, double texture_span) {
  const auto& [a, b, c, d] = piece.corners;
  return {{to_plan(a), to_plan(b), to_plan(c), to_plan(d)},
          to_plan(piece.anchor),
          tile_anchor(piece.tile),
          to_plan(piece.along) / texture_span,
          -to_plan(piece.across) / texture_span};
}

// The highest corner of the cell that holds a point.
double highest_around(const Heightfield& terrain, Vec2d at) {
  const auto sample = [](double line, std::uint32_t samples) {
    return static_cast<std::uint32_t>(std::clamp(line, 0.0, samples - 1.0));
  };
  const double column = terrain.grid().column(at.x);
  const double row = terrain.grid().row(-at.y);
  const auto corner = [&](double east, double south) {
    return terrain.sample(sample(column + east, terrain.width()), sample(row + south, terrain.height()));
  };
  return std::max({corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)});
}

std::size_t steps_along(Vec2d way) { return static_cast<std::size_t>(length(way) / cell_size) + 1; }
double share_of(std::size_t step, std::size_t steps) { return static_cast<double>(step) / static_cast<double>(steps); }

double level_height(const Heightfield& terrain, Vec2d from, Vec2d to) {
  const std::size_t steps = steps_along(to - from);
  double highest = -Box::unbounded;
  for (std::size_t i = 0; i <= steps; ++i) {
    highest = std::max(highest, highest_around(terrain, from + (to - from) * share_of(i, steps)));
  }
  return highest;
}

// Leaves out a sliver that rounding has flattened.
void add_facing_up(MeshData& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  const Vec3d corner = to_double(mesh.positions[a]);
  const double up = cross(to_double(mesh.positions[b]) - corner, to_double(mesh.positions[c]) - corner).y;
  if (up != 0) mesh.add_triangle(up > 0 ? Triangle{a, b, c} : Triangle{a, c, b});
}

std::size_t keep_level(const Heightfield& terrain, const Draping& how, const Piece& piece, MeshData& mesh) {
  const auto add_vertex = [&, uv = tile_anchor(piece.tile)](Vec2d at, double height) {
    const Vec2d offset = (at - piece.anchor) / how.texture_span;
    mesh.positions.push_back(to_float(Vec3d{at.x, height + how.lift, -at.y} - how.origin));
    mesh.normals.emplace_back();
    mesh.uvs.push_back(
        {static_cast<float>(uv.x + dot(offset, piece.along)), static_cast<float>(uv.y - dot(offset, piece.across))});
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
  };
  struct Section {
    Vec2d right, left;
    double height;
  };
  const auto& [start_right, end_right, end_left, start_left] = piece.corners;
  const std::size_t steps = steps_along((end_right - start_right + end_left - start_left) / 2.0);
  std::vector<Section> sections;
  for (std::size_t i = 0; i <= steps; ++i) {
    const Vec2d right = start_right + (end_right - start_right) * share_of(i, steps);
    const Vec2d left = start_left + (end_left - start_left) * share_of(i, steps);
    sections.push_back({right, left, level_height(terrain, right, left)});
  }

  constexpr double shapeless = 0.6875;
  std::size_t kept = 0;
  std::array<std::uint32_t, 2> behind{};
  for (std::size_t i = 0; i <= steps; ++i) {
    const Section& here = sections[i];
    if (i != 0 && i != steps) {
      // A section goes if the line from the last kept one to the next passes just above it.
      const double rise = (sections[i + 1].height - sections[kept].height) * share_of(i - kept, i + 1 - kept);
      const double clearance = sections[kept].height + rise - here.height;
      if (clearance >= 0 && clearance < shapeless) continue;
    }
    const std::array ahead{add_vertex(here.right, here.height), add_vertex(here.left, here.height)};
    if (i != 0) {
      add_facing_up(mesh, behind[0], ahead[0], ahead[1]);
      add_facing_up(mesh, behind[0], ahead[1], behind[1]);
    }
    behind = ahead;
    kept = i;
  }
  return 2 * sections.size();
}

}  // namespace

double ground_height(const Heightfield& terrain, Vec2d at) { return sdk::ground_height(terrain, to_plan(at)); }

double road_height(const Heightfield& terrain, DrapeRule rule, Vec2d at, double half_width) {
  if (rule == DrapeRule::ground) return ground_height(terrain, at);
  const Vec2d east{half_width, 0};
  return std::max(level_height(terrain, at - east, at + east),
                  level_height(terrain, at - left_of(east), at + left_of(east)));
}

double road_height_work(DrapeRule rule, double half_width) {
  return rule == DrapeRule::ground ? 1 : 4 * (half_width / cell_size + 1);
}

double drape_work(const Heightfield& terrain, DrapeRule rule, const Piece& piece) {
  const auto& [a, b, c, d] = piece.corners;
  const double along = std::max(length(b - a), length(c - d)) / cell_size + 2;
  const double across = std::max(length(d - a), length(c - b)) / cell_size + 2;
  if (rule == DrapeRule::level) return along * across;
  // Beyond the terrain there is nothing to cut along.
  const Vec2d cells{terrain.width() + 2.0, terrain.height() + 2.0};
  return std::min(std::min(along, length(cells)) * std::min(across, length(cells)), cells.x * cells.y);
}

std::size_t drape(const Heightfield& terrain, const Draping& how, const Piece& piece, MeshData& mesh) {
  if (how.rule == DrapeRule::level) return keep_level(terrain, how, piece, mesh);
  // A short strip between skewed ends can cross itself. A decal is its hull, which covers both ends and has no fold.
  const std::size_t before = mesh.positions.size();
  sdk::add_decal(mesh, decal_of(piece, how.texture_span), terrain, how.lift, how.origin).value();
  return mesh.positions.size() - before;
}

}  // namespace wayside::sage
