#include "scene/terrain_tiles.hpp"

namespace wayside::streaming {
namespace {

constexpr std::uint64_t tile_cells = 64;
constexpr std::string_view tile_session = "terrain-tiles";

const Capability* capability_of(const PluginInfo& plugin, PluginRole role, std::string_view name) {
  const auto found = std::find_if(plugin.capabilities.begin(), plugin.capabilities.end(),
                                  [&](const Capability& each) { return each.role == role && each.name == name; });
  return found != plugin.capabilities.end() ? &*found : nullptr;
}

bool takes_heightfields(const PluginInfo& plugin) {
  return std::none_of(plugin.parameters.begin(), plugin.parameters.end(), [](const ParameterInfo& each) {
    return each.name == "content" && !each.kind.empty() && !each.kind.starts_with(Heightfield::type_name);
  });
}

Box bounds_of_samples(const Heightfield& ground, const Tile& tile) {
  float low = std::numeric_limits<float>::infinity();
  float high = -low;
  for (std::uint32_t row = tile.row; row <= tile.row + tile.rows; ++row) {
    for (const float height : ground.heights().subspan(ground.grid().index(tile.column, row), tile.columns + 1)) {
      low = height < low ? height : low;
      high = height > high ? height : high;
    }
  }
  if (low > high) return {};
  const HeightGrid& grid = ground.grid();
  return {{tile.column * grid.cell_x, low, tile.row * grid.cell_z},
          {(tile.column + tile.columns) * grid.cell_x, high, (tile.row + tile.rows) * grid.cell_z}};
}

}  // namespace

std::uint64_t Tile::vertices() const {
  const std::uint64_t inner = std::uint64_t{columns / stride + 1} * (rows / stride + 1);
  return stride == 1 ? inner : inner + 2 * (std::uint64_t{columns} + rows);
}

std::string TerrainTiles::tiler_of(const Host& host) {
  std::string tiler;
  std::optional<std::int32_t> highest;
  for (const PluginInfo& plugin : host.plugins()) {
    const Capability* model = capability_of(plugin, PluginRole::generator, "model");
    if (!plugin.enabled || model == nullptr || !takes_heightfields(plugin) || model->priority < highest) continue;
    // Between equals, dispatch decides.
    const bool tiles =
        model->priority != highest && capability_of(plugin, PluginRole::session, tile_session) != nullptr;
    tiler = tiles ? plugin.id : "";
    highest = model->priority;
  }
  return tiler;
}

TerrainTiles::TerrainTiles(Host& host, const Heightfield& ground, const std::string& tiler, const CallOptions& options)
    : grid_(ground.grid()),
      session_(*host.open_session(
          {.kind = std::string(tile_session), .parameters = {{"content", ground}}, .plugin = tiler}, options)) {
  if (grid_.width < 2 || grid_.height < 2) return;
  std::uint32_t stride = 1;
  while (stride * tile_cells < std::max(grid_.width, grid_.height) - 1) stride *= 2;
  add(ground, 0, 0, stride);
}

/// Gives the tile's bounds. It is left out if those are empty.
Box TerrainTiles::add(const Heightfield& ground, std::uint32_t column, std::uint32_t row, std::uint32_t stride) {
  const std::uint64_t side = stride * tile_cells;
  const auto clipped = [&](std::uint32_t rest) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(side, rest));
  };
  const std::size_t own = tiles_.size();
  Tile tile{column, row, clipped(grid_.width - 1 - column), clipped(grid_.height - 1 - row), stride};
  tiles_.emplace_back();
  if (stride == 1) tile.bounds = bounds_of_samples(ground, tile);
  const auto half = static_cast<std::uint32_t>(side / 2);
  for (std::uint64_t down = 0; stride > 1 && down < tile.rows; down += half) {
    for (std::uint64_t across = 0; across < tile.columns; across += half) {
      const auto child = static_cast<std::uint32_t>(tiles_.size());
      const Box bounds =
          add(ground, static_cast<std::uint32_t>(column + across), static_cast<std::uint32_t>(row + down), stride / 2);
      if (!bounds.empty()) tile.children.push_back(child);
      tile.bounds.add(bounds);
    }
  }
  tiles_[own] = tile;
  if (tile.bounds.empty()) tiles_.pop_back();
  return tile.bounds;
}

Outcome<Content> TerrainTiles::mesh(const Tile& tile, const std::stop_token& cancel) const {
  const Parameters query{{"column", tile.column},
                         {"row", tile.row},
                         {"columns", tile.columns},
                         {"rows", tile.rows},
                         {"stride", tile.stride}};
  const std::scoped_lock lock(mutex_);
  return session_.query(query, {.cancel = cancel, .cache = false});
}

}  // namespace wayside::streaming
