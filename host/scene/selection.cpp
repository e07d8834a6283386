#include "scene/selection.hpp"

namespace wayside::streaming {
namespace {

/// How much further than where it was needed a level of terrain is kept.
constexpr double detail_slack = 1.25;

/// How much of its width a cell counts for when it is seen edge on. Its slopes still face the eye.
constexpr double edge_on_share = 0.5;

/// From a point to the nearest of a box. NaN counts as endless.
Vec3d gap_between(Vec3d point, const Box& box) {
  const auto gap = [](double at, double low, double high) {
    return std::isnan(at) ? Box::unbounded : std::max({0.0, low - at, at - high});
  };
  return {gap(point.x, box.min.x, box.max.x), gap(point.y, box.min.y, box.max.y), gap(point.z, box.min.z, box.max.z)};
}

}  // namespace

Selection::Selection(const Catalog& catalog, const Scene& scene, const StreamSettings& settings)
    : catalog_(catalog),
      scene_(scene),
      margin_(settings.margin),
      terrain_detail_(settings.terrain_detail),
      held_(catalog.blocks().size()) {
  needs_.reserve(held_.size());
  in_view_.reserve(scene.block_count());
  last_.reserve(held_.size());
}

double Selection::distance_to(BlockId block) const {
  const Vec3d gap = gap_between(position_, catalog_.blocks()[block].bounds);
  return length(Vec2d{gap.x, gap.z});
}

bool Selection::splits(const PlacedTerrain& terrain, std::uint32_t tile, bool slack) const {
  const BlockId block = terrain.first + tile;
  const Vec3d gap = gap_between(eye_, catalog_.blocks()[block].bounds);
  const double foreshortened = std::min(edge_on_share + unit(gap).y, 1.0);
  const double span = terrain.cell * terrain.tiles[tile].stride * foreshortened;
  return !terrain.tiles[tile].children.empty() &&
         distance_to(block) <= scene_.settings().viewing_distance + (slack ? margin_ : 0) &&
         span * (slack ? detail_slack : 1) > terrain_detail_ * length(gap);
}

/// All four children are needed, in view or not, or the next to come into view would bring back their parent.
void Selection::select(const PlacedTerrain& terrain, std::uint32_t tile, Need need) {
  need.block = terrain.first + tile;
  if (need.spare && !held_[need.block]) return;
  needs_.push_back(need);
  if (!splits(terrain, tile, true)) return;
  const Need below{need.spare || !splits(terrain, tile, false), distance_to(need.block)};
  for (const std::uint32_t child : terrain.tiles[tile].children) select(terrain, child, below);
}

void Selection::move(Vec3d position, Vec3d eye, std::size_t kept) {
  position_ = position;
  eye_ = eye;
  last_.clear();
  for (const Need& need : needs().first(kept)) last_.push_back(need.block);
  for (const BlockId block : last_) held_[block] = true;
  needs_.clear();

  const double viewing_distance = scene_.settings().viewing_distance;
  for (const PlacedTerrain& terrain : catalog_.terrains()) {
    const double distance = distance_to(terrain.first);
    if (distance <= viewing_distance + margin_) select(terrain, 0, {distance > viewing_distance, distance});
  }
  scene_.visible_blocks({position}, in_view_);
  for (const BlockId block : in_view_) {
    needs_.push_back({false, distance_to(block), block});
    held_[block] = false;
  }
  for (const BlockId block : last_) {
    if (held_[block] && !catalog_.blocks()[block].terrain && distance_to(block) <= viewing_distance + margin_) {
      needs_.push_back({true, distance_to(block), block});
    }
    held_[block] = false;
  }
  std::sort(needs_.begin(), needs_.end());
}

void Selection::show(const PlacedTerrain& terrain, std::uint32_t tile, const std::vector<bool>& ready,
                     std::vector<const StreamBlock*>& shown) const {
  const BlockId block = terrain.first + tile;
  if (distance_to(block) > scene_.settings().viewing_distance) return;
  const std::vector<std::uint32_t>& children = terrain.tiles[tile].children;
  const auto is_ready = [&](std::uint32_t child) { return ready[terrain.first + child]; };
  if (splits(terrain, tile, false) && std::all_of(children.begin(), children.end(), is_ready)) {
    for (const std::uint32_t child : children) show(terrain, child, ready, shown);
  } else if (ready[block]) {
    shown.push_back(&catalog_.blocks()[block]);
  }
}

void Selection::show(const std::vector<bool>& ready, std::vector<const StreamBlock*>& shown) const {
  shown.clear();
  for (const PlacedTerrain& terrain : catalog_.terrains()) show(terrain, 0, ready, shown);
  for (const BlockId block : in_view_) {
    if (ready[block]) shown.push_back(&catalog_.blocks()[block]);
  }
}

}  // namespace wayside::streaming
