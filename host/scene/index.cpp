#include "scene/index.hpp"

namespace wayside::scene {
namespace {

/// Lists grow with the square of the distance in blocks. Beyond this, searching the tree costs little beside the size
/// of its answer, so there are no lists, and a block that overhangs by as much stays out of them.
constexpr double longest_list_distance = 20;

/// How far a block's bounds may grow, in blocks, before the lists need a change.
constexpr double room_to_grow = 0.25;

constexpr Index::Address unused{none, none};

bool has_extent(const Box& box) { return box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z; }

}  // namespace

Index::Index(SceneSettings settings) : settings_(settings) {
  if (!(settings.block_size >= 1e-3 && settings.block_size <= 1e9)) {
    throw Failure({Status::invalid, "a scene's block size must be from 0.001 to 10^9 metres, not " +
                                        std::to_string(settings.block_size)});
  }
  set_viewing_distance(settings.viewing_distance);
}

void Index::set_viewing_distance(double metres) {
  if (!(metres >= 0)) {
    throw Failure({Status::invalid, "a scene's viewing distance must be 0 or more, not " + std::to_string(metres)});
  }
  settings_.viewing_distance = metres;
  for (Leaf& leaf : leaves_) {
    if (leaf.revision != 0) make_list(leaf);
  }
}

/// Whatever lies beyond the tree's limits belongs to its outermost cells.
Cell Index::cell_at(Vec3d point) const {
  const auto number = [&](double offset) {
    constexpr auto limit = static_cast<double>(Quadtree::cell_limit);
    const double exact = std::clamp(offset / settings_.block_size, -limit, limit);
    const auto whole = static_cast<std::int64_t>(exact);
    return exact < static_cast<double>(whole) ? whole - 1 : whole;
  };
  return {number(point.x - origin_.x), number(point.z - origin_.z)};
}

Square Index::square(Cell corner, std::int64_t cells) const {
  const auto metres = [&](std::int64_t count) { return static_cast<double>(count) * settings_.block_size; };
  return {origin_.x + metres(corner.x), origin_.z + metres(corner.z), metres(cells)};
}

Rect Index::area(Cell cell) const {
  const Square own = square(cell);
  return {own.x, own.z, own.x + own.size, own.z + own.size};
}

bool Index::keeps_lists() const { return settings_.viewing_distance <= longest_list_distance * settings_.block_size; }

/// A little more than the viewing distance, because rounding may put a camera in the cell beside its own.
double Index::list_distance() const { return settings_.viewing_distance + settings_.block_size / 100; }

const Index::Leaf* Index::leaf_with_list_at(Vec3d point) const {
  if (!keeps_lists()) return nullptr;
  const Cell cell = cell_at(point);
  if (std::max(std::abs(cell.x), std::abs(cell.z)) == Quadtree::cell_limit) return nullptr;
  const BlockId id = tree_.find(cell);
  return id == none ? nullptr : &leaves_[id];
}

void Index::make_list(Leaf& leaf) const {
  std::vector<BlockId> sees;
  if (keeps_lists()) {
    tree_.search(area(leaf.cell), list_distance(), [&](BlockId other) {
      if (!leaves_[other].reach.empty()) sees.push_back(other);
    });
  }
  leaf.sees = std::move(sees);
}

BlockId Index::make_leaf(Cell cell) {
  if (spare_leaves_.empty()) {
    spare_leaves_.push_back(static_cast<BlockId>(leaves_.size()));
    leaves_.emplace_back();
  }
  const BlockId id = spare_leaves_.back();
  spare_leaves_.pop_back();
  const Square own = square(cell);
  leaves_[id] = {.block = Block({own.x + own.size / 2, 0, own.z + own.size / 2}), .cell = cell};
  make_list(leaves_[id]);
  tree_.set(cell, id, area(cell));
  return id;
}

BlockId Index::leaf_for(Cell cell) {
  BlockId& id = recent_[static_cast<std::size_t>((cell.x & 7) + 8 * (cell.z & 7))];
  if (id < leaves_.size() && leaves_[id].revision != 0 && leaves_[id].cell == cell) return id;
  id = tree_.find(cell);
  if (id == none) id = make_leaf(cell);
  return id;
}

/// Enters the block in the lists of those that now see it, and takes it out of the others.
void Index::set_reach(BlockId id, const Rect& reach, bool wide) {
  Leaf& leaf = leaves_[id];
  if (keeps_lists()) {
    const double distance = list_distance();
    tree_.search(reach.joined(leaf.reach), distance, [&](BlockId other) {
      Leaf& viewer = leaves_[other];
      const Rect from = area(viewer.cell);
      const bool saw = leaf.reach.near(from, distance);
      const bool sees = reach.near(from, distance);
      if (sees && !saw) viewer.sees.push_back(id);
      if (saw && !sees) std::erase(viewer.sees, id);
    });
  }
  if (wide && !leaf.wide) wide_.push_back(id);
  if (leaf.wide && !wide) std::erase(wide_, id);
  leaf.reach = reach;
  leaf.wide = wide;
  tree_.set(leaf.cell, id, reach.joined(area(leaf.cell)));
}

void Index::fit_reach(BlockId id) {
  const Rect own = area(leaves_[id].cell);
  const Rect needed = own.joined(Rect::under(leaves_[id].block.bounds()));
  const bool wide = !own.grown(longest_list_distance * settings_.block_size).contains(needed);
  set_reach(id, wide ? Rect() : needed.grown(room_to_grow * settings_.block_size), wide);
}

Index::Address Index::attach(ObjectId object, const Box& box, const TrackRange& track) {
  if (!has_extent(box)) return {};
  const Vec3d anchor = anchor_of(box);
  if (block_count() == 0) {
    const double limit = static_cast<double>(Quadtree::cell_limit) * settings_.block_size;
    const auto corner = [&](double middle) { return std::clamp(middle, -limit, limit) - settings_.block_size / 2; };
    origin_ = {corner(anchor.x), 0, corner(anchor.z)};
  }
  const BlockId id = leaf_for(cell_at(anchor));
  Leaf& leaf = leaves_[id];
  const auto slot = static_cast<std::uint32_t>(leaf.block.objects().size());
  leaf.block.add(object, box, anchor, track);
  leaf.revision = ++revision_;
  if (!leaf.wide && !leaf.reach.contains(Rect::under(box))) fit_reach(id);
  return {id, slot};
}

void Index::detach(Address from) {
  if (from.block == none) return;
  Leaf& leaf = leaves_[from.block];
  addresses_[leaf.block.objects().back()].slot = from.slot;
  leaf.block.remove(from.slot);
  leaf.revision = ++revision_;
  if (leaf.block.objects().empty()) {
    set_reach(from.block, {}, false);
    tree_.erase(leaf.cell);
    leaf = {};
    spare_leaves_.push_back(from.block);
    return;
  }
  const Rect needed = area(leaf.cell).joined(Rect::under(leaf.block.bounds()));
  if (leaf.wide || !needed.grown(settings_.block_size).contains(leaf.reach)) fit_reach(from.block);
}

ObjectId Index::add(const Box& box, const TrackRange& track) {
  if (spare_objects_.empty()) {
    if (addresses_.size() == none) throw Failure({Status::over_limit, "a scene holds at most 2^32 - 1 objects"});
    const auto object = static_cast<ObjectId>(addresses_.size());
    addresses_.push_back(attach(object, box, track));
    return object;
  }
  const ObjectId object = spare_objects_.back();
  addresses_[object] = attach(object, box, track);
  spare_objects_.pop_back();
  return object;
}

void Index::move(ObjectId object, const Box& box, const TrackRange& track) {
  detach(address(object));
  addresses_[object] = attach(object, box, track);
}

void Index::remove(ObjectId object) {
  detach(address(object));
  addresses_[object] = unused;
  spare_objects_.push_back(object);
}

Index::Address Index::address(ObjectId object) const {
  if (object >= addresses_.size() || addresses_[object].slot == unused.slot) {
    throw Failure({Status::not_found, "the scene has no object " + std::to_string(object)});
  }
  return addresses_[object];
}

Box Index::bounds(ObjectId object) const {
  const Address at = address(object);
  return at.block == none ? Box() : leaves_[at.block].block.box(at.slot);
}

Box Index::bounds() const {
  Box all;
  for (const Leaf& leaf : leaves_) all.add(leaf.block.bounds());
  return all;
}

SceneBlock Index::describe(BlockId id) const {
  if (id >= leaves_.size() || leaves_[id].revision == 0) return {};
  const Leaf& leaf = leaves_[id];
  return {square(leaf.cell), leaf.block.bounds(), leaf.block.objects(), leaf.revision};
}

}  // namespace wayside::scene
