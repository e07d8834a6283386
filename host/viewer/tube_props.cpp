#include "tube_props.hpp"

namespace wayside::viewer {
namespace {

/// Of the samples within `reach` of one. NaN if none has data.
float highest_near(const Heightfield& terrain, std::uint32_t column, std::uint32_t row, std::uint32_t reach) {
  float highest = Heightfield::no_data;
  for (std::uint32_t z = row - std::min(row, reach); z <= row + reach && z < terrain.height(); ++z) {
    for (std::uint32_t x = column - std::min(column, reach); x <= column + reach && x < terrain.width(); ++x) {
      highest = std::fmax(highest, terrain.sample(x, z));
    }
  }
  return highest;
}

}  // namespace

Object make_marker(Store& store, Color color) {
  MeshData mesh;
  for (const float x : {-0.5F, 0.5F}) {
    for (const float y : {-0.5F, 0.5F}) {
      for (const float z : {-0.5F, 0.5F}) mesh.positions.push_back({x, y, z});
    }
  }
  constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
      {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}};
  for (const auto& [a, b, c, d] : faces) {
    mesh.add_triangle({a, b, c}, 0, Shading::flat);
    mesh.add_triangle({a, c, d}, 0, Shading::flat);
  }
  return *make_object(store, mesh, std::array{Material{.color = color, .emissive = {0.25F, 0.25F, 0.25F}}});
}

/// On a large terrain the sheet has fewer vertices than that has samples, and lies over the highest of them.
Piece drape_picture(Store& store, const Heightfield& terrain, const Texture& picture) {
  constexpr std::uint32_t most_cells = 512;
  const HeightGrid& grid = terrain.grid();
  const std::uint32_t step = (std::max(grid.width, grid.height) - 1) / (most_cells + 1) + 1;
  const std::uint32_t columns = (grid.width + step - 2) / step + 1;
  const std::uint32_t rows = (grid.height + step - 2) / step + 1;
  const Vec3d origin{grid.x(0), 0, grid.z(0)};

  MeshData mesh;
  std::vector<bool> present;
  for (std::uint32_t i = 0; i < columns * rows; ++i) {
    const std::uint32_t column = std::min(i % columns * step, grid.width - 1);
    const std::uint32_t row = std::min(i / columns * step, grid.height - 1);
    const float height = highest_near(terrain, column, row, step - 1);
    present.push_back(!std::isnan(height));
    mesh.positions.push_back(to_float(Vec3d{grid.x(column), present.back() ? height : 0, grid.z(row)} - origin));
    mesh.uvs.push_back(
        {static_cast<float>((column + 0.5) / grid.width), static_cast<float>((row + 0.5) / grid.height)});
    if (i % columns == 0 || i < columns) continue;
    for (const Triangle& triangle : {Triangle{i - columns - 1, i - 1, i - columns}, Triangle{i - columns, i - 1, i}}) {
      if (present[triangle[0]] && present[triangle[1]] && present[triangle[2]]) mesh.add_triangle(triangle);
    }
  }
  const Material sheer{.color = {1, 1, 1, 0.65F},
                       .texture = *make_reference(store, picture),
                       .wrap_u = Wrap::clamp,
                       .wrap_v = Wrap::clamp,
                       .draw_order = 1};
  return {*make_object(store, mesh, std::array{sheer}), Transform::translation(origin)};
}

}  // namespace wayside::viewer
