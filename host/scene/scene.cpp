#include <wayside/animated_object.hpp>
#include <wayside/scene.hpp>

#include "scene/index.hpp"

namespace wayside {

Scene::Scene(SceneSettings settings) : index_(std::make_unique<scene::Index>(settings)) {}

Scene::Scene(const Instances& instances, SceneSettings settings) : Scene(settings) {
  const Placements placements = instances.placements();
  std::vector<Box> boxes;
  boxes.reserve(placements.reference_count());
  for (std::size_t i = 0; i < placements.reference_count(); ++i) {
    const Object object(placements.reference(i).wrapped());
    Box& box = boxes.emplace_back(object.mesh().bounds());
    // An animated object that shows nothing at rest must still be found, to be animated.
    if (box.empty() && object.is(AnimatedObject::type_name)) box.add(Vec3d());
  }
  for (std::size_t i = 0; i < placements.size(); ++i) {
    add(placements.transform(i).box(boxes[placements.reference_index(i)]), placements.track(i));
  }
}

Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

ObjectId Scene::add(const Box& bounds, const TrackRange& track) { return index_->add(bounds, track); }
void Scene::move(ObjectId object, const Box& bounds, const TrackRange& track) { index_->move(object, bounds, track); }
void Scene::remove(ObjectId object) { index_->remove(object); }
void Scene::set_viewing_distance(double metres) { index_->set_viewing_distance(metres); }

void Scene::visible_blocks(const Viewpoint& viewpoint, std::vector<BlockId>& blocks) const {
  blocks.clear();
  index_->visit_visible(viewpoint, [&](BlockId id, const scene::Block&) { blocks.push_back(id); });
}

void Scene::visible_objects(const Viewpoint& viewpoint, std::vector<ObjectId>& objects) const {
  objects.clear();
  const double distance = settings().viewing_distance;
  index_->visit_visible(viewpoint,
                        [&](BlockId, const scene::Block& block) { block.collect(viewpoint, distance, objects); });
}

SceneBlock Scene::block(BlockId block) const { return index_->describe(block); }

std::optional<BlockId> Scene::block_of(ObjectId object) const {
  const BlockId block = index_->address(object).block;
  return block == scene::none ? std::nullopt : std::optional(block);
}

Box Scene::bounds(ObjectId object) const { return index_->bounds(object); }
Box Scene::bounds() const { return index_->bounds(); }
Square Scene::root() const { return index_->root(); }
const SceneSettings& Scene::settings() const { return index_->settings(); }
std::size_t Scene::object_count() const { return index_->object_count(); }
std::size_t Scene::block_count() const { return index_->block_count(); }

}  // namespace wayside
