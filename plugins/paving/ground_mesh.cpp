// Each cell is the root of a quadtree. A leaf with finer neighbours is a fan over every vertex on its rim, so there are
// no cracks. A chunk also refines the ring of cells around it, and a vertex depends only on where it is, so chunks
// agree along their borders without knowing of each other.
#include "ground_mesh.hpp"

#include <map>

#include <wayside/sdk/terrain.hpp>

#include "materials.hpp"

namespace wayside::paving {

namespace {

/// A point of the finest grid, from the terrain's north-west corner.
struct Knot {
  std::uint64_t x, z;
};

struct Square {
  Knot corner;
  std::uint64_t size;
};

/// An entry for each knot of a range of cells, with room for those between samples only where some are used.
class KnotTable {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  struct Entry {
    std::uint32_t vertex = absent;
    float change = Heightfield::no_data;  ///< Of the ground's height, by earthworks. NaN until it is needed.
  };

  KnotTable(const sdk::CellRange& cells, unsigned depth)
      : cells_(cells),
        depth_(depth),
        blocks_(std::size_t{cells.columns + 1} * (cells.rows + 1)),
        entries_(blocks_.size()) {}

  /// Valid until the next call.
  Entry& operator[](Knot knot) {
    const std::size_t cell = cell_of(knot);
    if (within(knot) == 0) return entries_[cell];
    if (blocks_[cell] == 0) {
      blocks_[cell] = entries_.size();
      entries_.resize(entries_.size() + (std::size_t{1} << (2 * depth_)));
    }
    return entries_[blocks_[cell] + within(knot)];
  }
  /// For a knot between samples.
  [[nodiscard]] bool contains(Knot knot) const {
    const std::size_t block = blocks_[cell_of(knot)];
    return block != 0 && entries_[block + within(knot)].vertex != absent;
  }

 private:
  [[nodiscard]] std::size_t cell_of(Knot knot) const {
    return ((knot.z >> depth_) - cells_.row) * (cells_.columns + 1) + (knot.x >> depth_) - cells_.column;
  }
  [[nodiscard]] std::size_t within(Knot knot) const {
    const std::uint64_t mask = (std::uint64_t{1} << depth_) - 1;
    return ((knot.z & mask) << depth_) + (knot.x & mask);
  }

  sdk::CellRange cells_;
  unsigned depth_;
  std::vector<std::size_t> blocks_;
  std::vector<Entry> entries_;
};

sdk::CellRange with_ring(const sdk::CellRange& cells, const HeightGrid& grid) {
  const std::uint32_t column = std::max(cells.column, 1U) - 1;
  const std::uint32_t row = std::max(cells.row, 1U) - 1;
  return {column, row, std::min(cells.column + cells.columns + 1, grid.width - 1) - column,
          std::min(cells.row + cells.rows + 1, grid.height - 1) - row};
}

class Chunk {
 public:
  Chunk(const Earthworks& earthworks, const sdk::TerrainColors& colors, const sdk::CellRange& cells)
      : earthworks_(earthworks),
        ground_(earthworks.site().ground()),
        colors_(colors),
        cells_(cells),
        ring_(with_ring(cells, ground_.grid())),
        depth_(earthworks.depth()),
        finest_(Vec2d{ground_.grid().cell_x, ground_.grid().cell_z} / static_cast<double>(1U << depth_)),
        origin_{snapped(ground_.grid().x(cells.column)), snapped(ground_.grid().z(cells.row))},
        table_(ring_, depth_),
        near_(std::size_t{ring_.columns} * ring_.rows) {}

  [[nodiscard]] Vec3d origin() const { return raised(origin_, 0); }

  /// Finds the footings that bear on each cell.
  void gather() {
    const Vec2d first = position(sample(ring_.column, ring_.row));
    const Vec2d last = position(sample(ring_.column + ring_.columns, ring_.row + ring_.rows));
    for (const Footing* pad : earthworks_.shaping((first + last) / 2.0, (last - first) / 2.0)) file(*pad);
  }

  MeshData mesh(v1::IHost& host) {
    for (std::uint32_t row = ring_.row; row < ring_.row + ring_.rows; ++row) {
      host.check_cancelled().value();
      for (std::uint32_t column = ring_.column; column < ring_.column + ring_.columns; ++column) {
        const bool own = column - cells_.column < cells_.columns && row - cells_.row < cells_.rows;
        const std::vector<const Footing*>& pads = pads_at(column, row);
        stack_.assign(pads.begin(), pads.end());
        refine({sample(column, row), std::uint64_t{1} << depth_}, 0, own);
      }
    }
    const std::size_t vertices = leaves_.size() * 3 / 2;
    mesh_.positions.reserve(vertices);
    mesh_.normals.reserve(vertices);
    mesh_.colors.reserve(vertices);
    mesh_.triangles.reserve(2 * vertices);
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      if (i % 256 == 0) host.check_cancelled().value();
      triangulate(leaves_[i]);
    }
    return std::move(mesh_);
  }

  /// Sets this chunk's samples in the whole terrain's `heights`. One on a border belongs to the chunk after it.
  void write_samples(std::span<float> heights) {
    const auto end = [](std::uint32_t last, std::uint32_t samples) { return last + 1 == samples ? samples : last; };
    for (std::uint32_t row = cells_.row; row < end(cells_.row + cells_.rows, ground_.height()); ++row) {
      for (auto column = cells_.column; column < end(cells_.column + cells_.columns, ground_.width()); ++column) {
        heights[ground_.grid().index(column, row)] = ground_.sample(column, row) + change(sample(column, row));
      }
    }
  }

 private:
  static constexpr std::uint32_t wanted = KnotTable::absent - 1;   // A leaf's corner, with no vertex yet.
  static constexpr std::uint32_t no_data = KnotTable::absent - 2;  // One that will have none.

  [[nodiscard]] Knot sample(std::uint64_t column, std::uint64_t row) const { return {column << depth_, row << depth_}; }
  [[nodiscard]] Vec2d position(Knot knot) const {
    return {ground_.grid().origin_x + static_cast<double>(knot.x) * finest_.x,
            ground_.grid().origin_z + static_cast<double>(knot.z) * finest_.y};
  }
  [[nodiscard]] const std::vector<const Footing*>& pads_at(std::uint64_t column, std::uint64_t row) const {
    return near_[std::min<std::size_t>(row - ring_.row, ring_.rows - 1) * ring_.columns +
                 std::min<std::size_t>(column - ring_.column, ring_.columns - 1)];
  }
  [[nodiscard]] double natural(Knot knot) const {
    const Vec2d at = position(knot);
    const double height = earthworks_.site().height(at);
    return std::isnan(height) ? ground_.height_at(at.x, at.y).value_or(height) : height;  // The rim of no-data has one.
  }
  /// A cell that is very large holds a whole network, so its list is narrowed down by quarters.
  std::span<const Footing* const> pads_near(Knot knot) {
    constexpr std::size_t few = 256;
    std::span<const Footing* const> pads = pads_at(knot.x >> depth_, knot.z >> depth_);
    for (unsigned shift = depth_; pads.size() > few && shift-- > 0;) {
      const Knot corner{knot.x >> shift << shift, knot.z >> shift << shift};
      const auto [quarter, is_new] = quarters_.try_emplace({shift, corner.x, corner.z});
      if (is_new) {
        const Vec2d half = finest_ * (static_cast<double>(1U << shift) / 2);
        std::copy_if(pads.begin(), pads.end(), std::back_inserter(quarter->second), [&](const Footing* pad) {
          const Vec2d apart = pad->center - position(corner) - half;
          const Vec2d within = earthworks_.reach_of(*pad) + half;
          return std::abs(apart.x) <= within.x && std::abs(apart.y) <= within.y;
        });
      }
      pads = quarter->second;
    }
    return pads;
  }
  float change(Knot knot) {
    if (pads_at(knot.x >> depth_, knot.z >> depth_).empty()) return 0;
    float& known = table_[knot].change;
    if (std::isnan(known)) {
      const double before = natural(knot);
      known = std::isnan(before)
                  ? 0
                  : static_cast<float>(earthworks_.height(position(knot), before, pads_near(knot)) - before);
    }
    return known;
  }

  void file(const Footing& pad) {
    const HeightGrid& grid = ground_.grid();
    const Vec2d reach = earthworks_.reach_of(pad);
    const auto cell = [](double at, std::uint32_t cells) {
      return static_cast<std::size_t>(std::clamp(at, 0.0, static_cast<double>(cells)));
    };
    // Cells are counted from the terrain's corner first, so that every chunk rounds alike.
    const Vec2d low = pad.center - reach;
    const Vec2d high = pad.center + reach;
    const std::size_t first_column = cell(std::floor(grid.column(low.x)) - ring_.column, ring_.columns);
    const std::size_t end_column = cell(std::floor(grid.column(high.x)) + 1 - ring_.column, ring_.columns);
    const std::size_t end_row = cell(std::floor(grid.row(high.y)) + 1 - ring_.row, ring_.rows);
    for (std::size_t row = cell(std::floor(grid.row(low.y)) - ring_.row, ring_.rows); row < end_row; ++row) {
      for (std::size_t column = first_column; column < end_column; ++column) {
        near_[row * ring_.columns + column].push_back(&pad);
      }
    }
  }

  /// The pads that may want this square split are those on the stack from `first`.
  void refine(const Square& square, std::size_t first, bool own) {
    const auto [x, z] = square.corner;
    const std::uint64_t half = square.size / 2;
    const std::size_t end = stack_.size();
    if (half > 0 && first < end) {
      const Vec2d middle = position({x + half, z + half});
      const double radius = length(finest_) * static_cast<double>(half);
      for (std::size_t i = first; i < end; ++i) {
        const Footing* pad = stack_[i];
        // The last halving is for the road itself, and for banks high enough to have a shape.
        const bool everywhere = half > 1 || pad->bank > earthworks_.margin();
        const double reach = radius + (everywhere ? earthworks_.margin() + pad->bank / 2 : 0);
        const Vec2d outside = pad->overhang(pad->to_own(middle));
        if (dot(outside, outside) <= reach * reach) stack_.push_back(pad);
      }
    }
    if (stack_.size() == end) {
      if (own) leaves_.push_back(square);
      return;
    }
    for (const Knot knot :
         {Knot{x + half, z}, {x, z + half}, {x + square.size, z + half}, {x + half, z + square.size}}) {
      table_[knot].vertex = wanted;
    }
    for (const Knot corner : {square.corner, {x + half, z}, {x, z + half}, {x + half, z + half}}) {
      refine({corner, half}, end, own);
    }
    stack_.resize(end);
  }

  /// Between the normals of the samples around, as the unrefined mesh would be shaded.
  Vec3f natural_normal(Knot knot) {
    const auto column = static_cast<std::uint32_t>(knot.x >> depth_);
    const auto row = static_cast<std::uint32_t>(knot.z >> depth_);
    const Knot corner = sample(column, row);
    if (knot.x == corner.x && knot.z == corner.z) return sdk::smooth_normal(ground_, column, row);
    if (normals_.empty()) normals_.resize(std::size_t{cells_.columns + 1} * (cells_.rows + 1));
    const auto share = [&](std::uint32_t c, std::uint32_t r, float weight) {
      if (weight == 0) return Vec3f();
      Vec3f& normal = normals_[std::size_t{r - cells_.row} * (cells_.columns + 1) + c - cells_.column];
      if (normal == Vec3f()) normal = sdk::smooth_normal(ground_, c, r);
      return normal * weight;
    };
    const float east = static_cast<float>(knot.x - corner.x) / static_cast<float>(1U << depth_);
    const float south = static_cast<float>(knot.z - corner.z) / static_cast<float>(1U << depth_);
    return share(column, row, (1 - east) * (1 - south)) + share(column + 1, row, east * (1 - south)) +
           share(column, row + 1, (1 - east) * south) + share(column + 1, row + 1, east * south);
  }

  /// Taken over the finest cells around, so that a bank narrower than those is shaded evenly along its length.
  Vec3f normal(Knot knot) {
    const Knot last = sample(ground_.width() - 1, ground_.height() - 1);
    const auto [x, z] = knot;
    const float east = change({std::min(x + 1, last.x), z}) - change({std::max<std::uint64_t>(x, 1) - 1, z});
    const float south = change({x, std::min(z + 1, last.z)}) - change({x, std::max<std::uint64_t>(z, 1) - 1});
    const Vec3f before = natural_normal(knot);
    return unit(before - to_float({east / (2 * finest_.x), 0, south / (2 * finest_.y)}) * before.y, {0, 1, 0});
  }

  std::uint32_t vertex(Knot knot) {
    if (const std::uint32_t known = table_[knot].vertex; known <= no_data) return known;
    const double height = natural(knot) + change(knot);
    if (std::isnan(height)) return table_[knot].vertex = no_data;
    const Vec2d at = position(knot);
    mesh_.positions.push_back(to_float({snapped(at.x) - origin_.x, height, snapped(at.y) - origin_.y}));
    mesh_.normals.push_back(normal(knot));
    mesh_.colors.push_back(colors_.at(mesh_.positions.back().y, mesh_.normals.back()));
    return table_[knot].vertex = static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }

  /// Appends the vertices from `from` up to, but not including, `to`.
  void walk(Knot from, Knot to, std::uint64_t size) {
    const Knot middle{(from.x + to.x) / 2, (from.z + to.z) / 2};
    if (size > 1 && table_.contains(middle)) {
      walk(from, middle, size / 2);
      walk(middle, to, size / 2);
    } else {
      rim_.push_back(vertex(from));
    }
  }

  void triangulate(const Square& leaf) {
    const auto [x, z] = leaf.corner;
    const std::array<Knot, 4> corners{{{x, z}, {x, z + leaf.size}, {x + leaf.size, z + leaf.size}, {x + leaf.size, z}}};
    rim_.clear();
    for (std::size_t i = 0; i < corners.size(); ++i) walk(corners[i], corners[(i + 1) % corners.size()], leaf.size);
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
      if (a != no_data && b != no_data && c != no_data) mesh_.triangles.push_back({a, b, c});
    };
    if (rim_.size() == corners.size()) {
      add(rim_[0], rim_[1], rim_[3]);
      add(rim_[3], rim_[1], rim_[2]);
      return;
    }
    const std::uint32_t middle = vertex({x + leaf.size / 2, z + leaf.size / 2});
    for (std::size_t i = 0; i < rim_.size(); ++i) add(middle, rim_[i], rim_[(i + 1) % rim_.size()]);
  }

  const Earthworks& earthworks_;
  const Heightfield& ground_;
  const sdk::TerrainColors& colors_;
  sdk::CellRange cells_;
  sdk::CellRange ring_;
  unsigned depth_;
  Vec2d finest_;
  Vec2d origin_;
  KnotTable table_;
  std::vector<std::vector<const Footing*>> near_;                                 // For each cell of ring_.
  std::map<std::array<std::uint64_t, 3>, std::vector<const Footing*>> quarters_;  // By size and corner.
  std::vector<const Footing*> stack_;
  std::vector<Square> leaves_;
  std::vector<std::uint32_t> rim_;
  std::vector<Vec3f> normals_;  // For each sample. Zero until it is needed.
  MeshData mesh_;
};

/// Most chunks of a large terrain are whole and have no road. Those all have the same triangles, and share them.
class PlainChunk {
 public:
  /// Its vertices are numbered as Chunk numbers them: in the order in which it first meets them.
  PlainChunk(Store& store, std::uint32_t side) {
    std::vector<std::uint32_t> numbers(std::size_t{side + 1} * (side + 1), UINT32_MAX);
    MeshData data;
    const auto vertex = [&](std::uint32_t column, std::uint32_t row) {
      std::uint32_t& number = numbers[row * (side + 1) + column];
      if (number != UINT32_MAX) return number;
      data.positions.emplace_back();
      return number = static_cast<std::uint32_t>(data.positions.size() - 1);
    };
    for (std::uint32_t row = 0; row < side; ++row) {
      for (std::uint32_t column = 0; column < side; ++column) {
        const std::array rim{vertex(column, row), vertex(column, row + 1), vertex(column + 1, row + 1),
                             vertex(column + 1, row)};
        data.triangles.insert(data.triangles.end(), {{rim[0], rim[1], rim[3]}, {rim[3], rim[1], rim[2]}});
      }
    }
    mesh_ = *make_mesh(store, data);
  }

  [[nodiscard]] Mesh seal(Store& store, const MeshData& data) const {
    if (!std::ranges::equal(data.triangles, mesh_.triangles())) return *make_mesh(store, data);
    Builder builder(store, mesh_);
    return *builder.copy("positions", data.positions)
                .copy("normals", data.normals)
                .copy("colors", data.colors)
                .seal<Mesh>();
  }

 private:
  Mesh mesh_;
};

/// Chunks list each pad under every cell that its banks may reach.
void check_overlap(v1::IHost& host, const Earthworks& earthworks) {
  const HeightGrid& grid = earthworks.site().ground().grid();
  double cells = 0;
  for (const Footing& pad : earthworks.footings()) {
    const Vec2d size = earthworks.reach_of(pad) * 2.0;
    cells += std::min<double>(size.x / grid.cell_x + 1, grid.width) *
             std::min<double>(size.y / grid.cell_z + 1, grid.height);
  }
  host.check_limit(Limit::samples, static_cast<std::uint64_t>(std::min(cells, 1e18)),
                   "cells within 'bank_width' of a road, counted for each 'step',")
      .value();
}

}  // namespace

Heightfield build_ground(v1::IHost& host, const Earthworks& earthworks, const Openings& openings) {
  const Heightfield& natural = earthworks.site().ground();
  const HeightGrid& grid = natural.grid();
  const std::uint32_t side = std::clamp(256U >> earthworks.depth(), 16U, 64U);
  const std::size_t across = (grid.width - 2) / side + 1;
  const std::size_t chunks = across * ((grid.height - 2) / side + 1);
  host.check_limit(Limit::placements, chunks, "terrain chunks").value();
  check_overlap(host, earthworks);

  const sdk::TerrainColors colors(natural);
  const std::array materials{*Material{.name = "terrain", .blend = Blend::opaque}.seal(host)};
  Builder layer(host, natural);
  const std::span<float> heights = layer.allocate<float>("heights", grid.size());
  const PlainChunk plain(host, side);
  std::vector<Placement> placements(chunks);
  run_stage(host, {"earthworks", 0.3, 1}, chunks, [&](std::size_t i) {
    const auto column = static_cast<std::uint32_t>(i % across) * side;
    const auto row = static_cast<std::uint32_t>(i / across) * side;
    Chunk chunk(earthworks, colors,
                {column, row, std::min(side, grid.width - 1 - column), std::min(side, grid.height - 1 - row)});
    chunk.gather();
    chunk.write_samples(heights);
    MeshData mesh = chunk.mesh(host);
    openings.cut(mesh, chunk.origin());
    if (mesh.triangles.empty()) return;
    placements[i] = place_mesh(host, plain.seal(host, mesh), materials, chunk.origin());
  });
  std::erase_if(placements, [](const Placement& placement) { return !placement.reference; });
  return *set_placements(layer, placements).seal<Heightfield>();
}

}  // namespace wayside::paving
