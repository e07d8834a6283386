#include "scene/scenery.hpp"

#include "dispatch/traversal.hpp"
#include "registry/later.hpp"

namespace wayside {
namespace streaming {
namespace {

Model load_model(Host& host, const Reference& reference, const std::string& tiler, const CallOptions& options,
                 std::vector<Diagnostic>& problems) {
  if (options.cancel.stop_requested()) throw Failure({Status::cancelled, "cancelled"});
  Model model{Object(reference.wrapped())};
  model.bounds = model.object.mesh().bounds();
  if (const auto ground = model.object.child(host::unmodelled_child).as<Heightfield>(); ground && !tiler.empty()) {
    model.terrain = std::make_unique<TerrainTiles>(host, *ground, tiler, options);
    const Transform corner = Transform::translation({ground->grid().origin_x, 0, ground->grid().origin_z});
    if (!model.terrain->tiles().empty()) model.bounds = corner.box(model.terrain->tiles().front().bounds);
  }
  if (!model.object.is(AnimatedObject::type_name)) return model;
  if (Result<Rig> rig = make_rig(host, model.object)) {
    model.rig = *std::move(rig);
  } else {
    problems.push_back(
        {Severity::error, rig.error().message + "; it is shown at rest", {std::string(reference.source())}});
  }
  return model;
}

}  // namespace
}  // namespace streaming

Scenery::Scenery() : data_(std::make_shared<streaming::SceneryData>()) {}

Outcome<Scenery> Scenery::load(Host& host, const Content& content, const CallOptions& options) {
  const std::string tiler = streaming::TerrainTiles::tiler_of(host);
  CallOptions traversal = options;
  if (!tiler.empty()) change(traversal.later).unmodelled_samples = streaming::TerrainTiles::fewest_samples;
  const Outcome<Instances> instances = host.traverse(content, traversal);
  try {
    const auto data = std::make_shared<streaming::SceneryData>(streaming::SceneryData{*instances});
    for (std::size_t i = 0; i < data->placements.reference_count(); ++i) {
      data->models.push_back(
          streaming::load_model(host, data->placements.reference(i), tiler, options, data->problems));
    }
    std::uint64_t tiles = 0;
    for (std::size_t i = 0; i < data->placements.size(); ++i) {
      if (const auto& terrain = data->models[data->placements.reference_index(i)].terrain) {
        tiles += terrain->tiles().size();
      }
    }
    if (const std::uint64_t most = host.limits().placements; tiles > most) {
      return {over_limit(Limit::placements, most, tiles, "tiles of terrain"), instances};
    }
    Scenery scenery;
    scenery.data_ = data;
    return {std::move(scenery), instances};
  } catch (const Failure& failure) {
    return {failure.error(), instances};
  } catch (const std::bad_alloc&) {
    return {Error{Status::over_limit, "out of memory"}, instances};
  }
}

const Instances& Scenery::instances() const { return data_->instances; }

Box Scenery::bounds(ObjectId object) const {
  const Placements& placements = data_->placements;
  if (object >= placements.size()) {
    throw Failure({Status::not_found, "the scenery has no object " + std::to_string(object)});
  }
  return placements.transform(object).box(data_->models[placements.reference_index(object)].bounds);
}

bool Scenery::empty() const {
  return std::none_of(data_->models.begin(), data_->models.end(),
                      [](const streaming::Model& model) { return model.rig || !model.bounds.empty(); });
}

}  // namespace wayside
