#include <wayside/parallel.hpp>
#include <wayside/sdk/terrain.hpp>

#include "simplification.hpp"

namespace wayside::sdk {

namespace {

constexpr std::uint32_t unused = UINT32_MAX;

float slope_between(float before, float here, float after, double cell) {
  const auto step = static_cast<float>(cell);
  if (std::isnan(before)) return std::isnan(after) ? 0 : (after - here) / step;
  return std::isnan(after) ? (here - before) / step : (after - before) / (2 * step);
}

Color mix(Color a, Color b, float share) {
  return {a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share, 1};
}

// `above` is in metres over the sea.
Color by_the_sea(Color land, Color rock, float steepness, float above) {
  constexpr Color sand{0.93F, 0.86F, 0.66F};
  constexpr Color shallows{0.36F, 0.86F, 0.80F};
  constexpr Color deep{0.16F, 0.48F, 0.70F};
  const auto between = [&](float from, float to) { return std::clamp((above - from) / (to - from), 0.0F, 1.0F); };
  if (above < 0) return mix(mix(sand, shallows, between(0, -3)), deep, between(-3, -12));
  return mix(mix(sand, land, between(1.2F, 2.6F)), rock, steepness);
}

// Distances of grid lines from line 0, rounded so that the difference of any two in one chunk is exact as a float.
// A chunk's origin plus a local coordinate is then the same number on both sides of a border.
class Ruler {
 public:
  Ruler(double cell, std::uint32_t chunk_cells)
      : cell_(cell), step_(std::ldexp(1.0, std::ilogb(cell * chunk_cells) - 22)) {}
  [[nodiscard]] double at(std::uint32_t line) const { return std::round(line * cell_ / step_) * step_; }
  [[nodiscard]] std::vector<float> from(std::uint32_t first, std::uint32_t cells) const {
    std::vector<float> offsets(cells + 1);
    for (std::uint32_t i = 0; i <= cells; ++i) offsets[i] = static_cast<float>(at(first + i) - at(first));
    return offsets;
  }

 private:
  double cell_;
  double step_;
};

// The triangles that have data, over the samples of `cells` numbered row after row.
std::vector<Triangle> triangulate(const Heightfield& ground, const CellRange& cells) {
  std::vector<Triangle> triangles;
  triangles.reserve(std::size_t{2} * cells.columns * cells.rows);
  for (std::uint32_t row = 0; row < cells.rows; ++row) {
    const float* north = &ground.heights()[ground.grid().index(cells.column, cells.row + row)];
    const float* south = north + ground.width();
    for (std::uint32_t column = 0; column < cells.columns; ++column) {
      if (std::isnan(north[column + 1]) || std::isnan(south[column])) continue;
      const std::uint32_t north_west = row * (cells.columns + 1) + column;
      const std::uint32_t south_west = north_west + cells.columns + 1;
      if (!std::isnan(north[column])) triangles.push_back({north_west, south_west, north_west + 1});
      if (!std::isnan(south[column + 1])) triangles.push_back({north_west + 1, south_west, south_west + 1});
    }
  }
  return triangles;
}

// `triangles` are over the samples of `cells`, numbered row after row. `progress` gets a fraction at the start and then
// every few milliseconds, and may throw.
template <class Progress>
TerrainChunk mesh_cells(const Heightfield& ground, const TerrainColors& colors, std::uint32_t chunk_cells,
                        const CellRange& cells, std::vector<Triangle> triangles, const Progress& progress) {
  constexpr std::uint32_t samples_between_reports = 1U << 16U;
  const std::uint32_t rows_between_reports = samples_between_reports / (cells.columns + 1) + 1;
  const HeightGrid& grid = ground.grid();
  const Ruler across(grid.cell_x, chunk_cells);
  const Ruler down(grid.cell_z, chunk_cells);
  const std::vector<float> xs = across.from(cells.column, cells.columns);
  const std::vector<float> zs = down.from(cells.row, cells.rows);
  TerrainChunk chunk{{grid.origin_x + across.at(cells.column), 0, grid.origin_z + down.at(cells.row)}};
  MeshData& mesh = chunk.mesh;
  mesh.triangles = std::move(triangles);

  std::vector<std::uint32_t> vertex_of(xs.size() * zs.size(), unused);
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t sample : triangle) vertex_of[sample] = 0;
  }
  const auto used = static_cast<std::size_t>(std::count(vertex_of.begin(), vertex_of.end(), 0U));
  mesh.positions.reserve(used);
  mesh.normals.reserve(used);
  mesh.colors.reserve(used);
  for (std::uint32_t row = 0; row <= cells.rows; ++row) {
    if (row % rows_between_reports == 0) progress(static_cast<double>(row) / (cells.rows + 1));
    for (std::uint32_t column = 0; column <= cells.columns; ++column) {
      std::uint32_t& vertex = vertex_of[row * xs.size() + column];
      if (vertex == unused) continue;
      vertex = static_cast<std::uint32_t>(mesh.positions.size());
      const float height = ground.sample(cells.column + column, cells.row + row);
      mesh.positions.push_back({xs[column], height, zs[row]});
      mesh.normals.push_back(smooth_normal(ground, cells.column + column, cells.row + row));
      mesh.colors.push_back(colors.at(height, mesh.normals.back()));
    }
  }
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) corner = vertex_of[corner];
  }
  return chunk;
}

std::uint64_t chunks_along(std::uint64_t samples, std::uint32_t chunk_cells) {
  return (samples + chunk_cells - 2) / chunk_cells;
}

Content terrain_material(Store& store) { return *Material{.name = "terrain", .blend = Blend::opaque}.seal(store); }

Placement place_chunk(Store& store, const Mesh& mesh, const Content& material, Vec3d origin) {
  const Content object = *Builder(store, Object::type_name).add("mesh", mesh).add("material", material).seal();
  return {*make_reference(store, object), Transform::translation(origin)};
}

}  // namespace

Vec3f smooth_normal(const Heightfield& ground, std::uint32_t column, std::uint32_t row) {
  const auto sample = [&](std::uint32_t c, std::uint32_t r) {
    return c < ground.width() && r < ground.height() ? ground.sample(c, r) : Heightfield::no_data;
  };
  const float here = sample(column, row);
  const float east = slope_between(sample(column - 1, row), here, sample(column + 1, row), ground.grid().cell_x);
  const float south = slope_between(sample(column, row - 1), here, sample(column, row + 1), ground.grid().cell_z);
  return unit(Vec3f{-east, 1, -south}, {0, 1, 0});
}

TerrainColors::TerrainColors(const Heightfield& ground) {
  // Low hills stay green: only this much relief, in metres, runs through all the colours.
  constexpr double full_relief = 400;
  const HeightStatistics heights = ground.statistics();
  if (std::isnan(heights.min)) return;
  lowest_ = static_cast<float>(heights.min);
  range_ = static_cast<float>(std::clamp(heights.max - heights.min, full_relief, 1e30));
  if (const auto sea = ground.array<double>("sea_level"); !sea.empty() && std::abs(sea.front()) < 1e30) {
    sea_level_ = static_cast<float>(sea.front());
  }
}

Color TerrainColors::at(float height, Vec3f normal) const {
  static constexpr std::array<Color, 5> by_height{{{0.40F, 0.53F, 0.30F},
                                                   {0.55F, 0.61F, 0.36F},
                                                   {0.66F, 0.62F, 0.43F},
                                                   {0.62F, 0.57F, 0.50F},
                                                   {0.88F, 0.87F, 0.85F}}};
  constexpr Color rock{0.52F, 0.48F, 0.44F};
  const float level = height > lowest_ ? std::min((height - lowest_) / range_, 1.0F) * 4 : 0;
  const std::size_t band = std::min<std::size_t>(static_cast<std::size_t>(level), 3);
  const float steepness = std::clamp((0.9F - normal.y) / 0.22F, 0.0F, 1.0F);
  const Color land = mix(by_height[band], by_height[band + 1], level - static_cast<float>(band));
  return sea_level_ ? by_the_sea(land, rock, steepness, height - *sea_level_) : mix(land, rock, steepness);
}

TerrainMesher::TerrainMesher(Heightfield ground, std::uint32_t chunk_cells)
    : ground_(std::move(ground)), colors_(ground_), chunk_cells_(std::clamp(chunk_cells, 1U, 32768U)) {}

std::vector<CellRange> TerrainMesher::chunks() const {
  std::vector<CellRange> list;
  for (std::uint32_t row = 0; row + 1 < ground_.height(); row += chunk_cells_) {
    for (std::uint32_t column = 0; column + 1 < ground_.width(); column += chunk_cells_) {
      list.push_back({column, row, std::min(chunk_cells_, ground_.width() - 1 - column),
                      std::min(chunk_cells_, ground_.height() - 1 - row)});
    }
  }
  return list;
}

TerrainChunk TerrainMesher::mesh(const CellRange& cells) const {
  return mesh_cells(ground_, colors_, chunk_cells_, cells, triangulate(ground_, cells), [](double /*part*/) {});
}

Result<std::vector<Placement>> TerrainMesher::place(v1::IHost& host) const try {
  const Content material = terrain_material(host);
  const std::uint64_t across = chunks_along(ground_.width(), chunk_cells_);
  const std::uint64_t down = chunks_along(ground_.height(), chunk_cells_);
  host.check_limit(Limit::placements, across * down, "terrain chunks").value();
  // The chunks are one surface, so they count together. Those that meet each have the samples on their border.
  host.check_limit(Limit::vertices, (ground_.width() - 1 + across) * (ground_.height() - 1 + down), "terrain vertices")
      .value();
  const std::vector<CellRange> ranges = chunks();
  std::vector<Placement> placements;
  Mesh whole;  // Chunks of full size and without holes all have this one's triangles, and share them.
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto report = [&](double part) {
      host.progress((static_cast<double>(i) + part) / static_cast<double>(ranges.size()), "terrain").value();
    };
    const auto [origin, data] =
        mesh_cells(ground_, colors_, chunk_cells_, ranges[i], triangulate(ground_, ranges[i]), report);
    if (data.triangles.empty()) continue;
    const bool is_whole = data.triangles.size() == std::size_t{2} * chunk_cells_ * chunk_cells_;
    Mesh made;
    if (is_whole && whole) {
      Builder builder(host, whole);
      builder.copy("positions", data.positions).copy("normals", data.normals).copy("colors", data.colors);
      made = *builder.seal<Mesh>();
    } else {
      made = *make_mesh(host, data);
      if (is_whole) whole = made;
    }
    placements.push_back(place_chunk(host, made, material, origin));
  }
  return placements;
} catch (const Failure& failure) {
  return failure.error();
}

Result<std::vector<Placement>> TerrainMesher::place_simplified(v1::IHost& host, double height_error,
                                                               const Instances& draped) const try {
  if (!(height_error >= 0) || chunk_cells_ > terrain::Delaunay::longest_side) {
    return Error{Status::invalid, "to simplify terrain, the height error must be 0 or more, and chunks at most " +
                                      std::to_string(terrain::Delaunay::longest_side) + " cells wide"};
  }
  const Content material = terrain_material(host);
  const std::uint64_t count =
      chunks_along(ground_.width(), chunk_cells_) * chunks_along(ground_.height(), chunk_cells_);
  host.check_limit(Limit::placements, count, "terrain chunks").value();
  const std::vector<CellRange> ranges = chunks();
  const terrain::Tolerance tolerance{height_error, terrain::samples_under(host, ground_.grid(), draped.placements())};
  const auto poll = [&](double /*part*/) { host.check_cancelled().value(); };

  // Chunks are made a few at a time, and then counted and placed in order, so that nothing depends on the threads.
  constexpr std::size_t at_a_time = 64;
  std::vector<Placement> placements;
  std::uint64_t vertices = 0;
  for (std::size_t first = 0; first < ranges.size(); first += at_a_time) {
    host.progress(static_cast<double>(first) / static_cast<double>(ranges.size()), "terrain").value();
    std::vector<TerrainChunk> made(std::min(at_a_time, ranges.size() - first));
    parallel_for(host, made.size(), [&](std::size_t i) {
      const CellRange& cells = ranges[first + i];
      made[i] =
          mesh_cells(ground_, colors_, chunk_cells_, cells, terrain::simplify(host, ground_, cells, tolerance), poll);
    });
    for (const auto& [origin, data] : made) {
      if (data.triangles.empty()) continue;
      vertices += data.positions.size();
      host.check_limit(Limit::vertices, vertices, "terrain vertices").value();
      placements.push_back(place_chunk(host, *make_mesh(host, data), material, origin));
    }
  }
  return placements;
} catch (const Failure& failure) {
  return failure.error();
}

}  // namespace wayside::sdk
