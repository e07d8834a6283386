#include "scene/catalog.hpp"

#include "content/record.hpp"
#include "registry/later.hpp"
#include "scene/mipmaps.hpp"

namespace wayside::streaming {
namespace {

/// Copying a small object into its block saves a draw call. For a larger one, the memory matters more.
constexpr std::uint64_t most_copied_vertices = 2000;

void keep_distinct(std::vector<ResourceId>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::erase(ids, no_resource);
  ids.shrink_to_fit();
}

void add_textures(const Shape& shape, std::vector<ResourceId>& ids) {
  for (const StreamBatch& look : shape.looks) ids.insert(ids.end(), {look.texture, look.night_texture, look.light_map});
}

/// `make` fills in the product. If it throws, the product has the reason and a stand-in.
template <class Make>
Work failing_softly(bool is_texture, std::string source, Make make) {
  return [is_texture, source = std::move(source), make = std::move(make)](const std::stop_token& cancel) {
    Product product;
    try {
      make(product, cancel);
      return product;
    } catch (const Failure& failure) {
      product.problems.push_back(failure.error().diagnostic());
    } catch (const std::bad_alloc&) {
      product.problems.push_back({Severity::error, is_texture ? "there is not enough memory to show this texture"
                                                              : "there is not enough memory for a mesh"});
    }
    if (std::string& file = product.problems.back().location.file; file.empty()) file = source;
    if (is_texture) product.texture = plain_texture();
    product.mesh.failed = !is_texture;
    return product;
  };
}

Recipe tile_recipe(const TerrainTiles& terrain, const Tile& tile) {
  const auto make = [&terrain, &tile](Product& product, const std::stop_token& cancel) {
    const Outcome<Content> object = terrain.mesh(tile, cancel);
    product.problems.assign(object.diagnostics().begin(), object.diagnostics().end());
    if (!object->is(Object::type_name)) {
      throw Failure(failed("'" + std::string(object.plugin()) + "' gave a tile of terrain that is no object"));
    }
    const Shape shape{Object(*object)};
    product.mesh = merge(std::array{Piece{&shape}}, cancel);
  };
  Recipe recipe{.bytes = mesh_bytes(tile.vertices(), 2 * tile.vertices())};
  recipe.work = failing_softly(false, {}, make);
  return recipe;
}

}  // namespace

Catalog::Catalog(Host& host, std::shared_ptr<const SceneryData> scenery, const Scene& scene, StreamSettings settings)
    : host_(host), scenery_(std::move(scenery)), settings_(std::move(settings)) {
  const Placements& placements = scenery_->placements;
  for (const Model& model : scenery_->models) forms_.push_back(form_of(model));
  for (BlockId id = 0; id < scene.block_count(); ++id) add_block(scene, id);
  for (ObjectId object = 0; object < placements.size(); ++object) add_terrain(object);
  own_resources_ = recipes_.size();
  fixed_bytes_ = shape_bytes_;

  constexpr std::uint64_t scene_bytes_per_object = 64;
  fixed_bytes_ += placements.size() * (sizeof(Transform) + sizeof(TrackRange) + scene_bytes_per_object);
  fixed_bytes_ += recipes_.size() * sizeof(Recipe);
  for (const StreamBlock& block : blocks_) fixed_bytes_ += sizeof block + block.parts.size() * sizeof(StreamPart);
}

ResourceId Catalog::add(Recipe recipe) {
  keep_distinct(recipe.textures);
  if (spare_.empty()) {
    recipes_.push_back(std::move(recipe));
    return static_cast<ResourceId>(recipes_.size() - 1);
  }
  const ResourceId id = spare_.back();
  spare_.pop_back();
  recipes_[id] = std::move(recipe);
  return id;
}

ResourceId Catalog::texture_of(const Reference& reference, bool opaque) {
  if (!reference) return no_resource;
  const bool ignore_alpha = opaque && settings_.premultiply;
  host::Hasher key;
  key.flag(ignore_alpha).content(reference.wrapped());
  if (!reference.wrapped()) {
    key.text(reference.source()).text(reference.plugin()).content(reference.child("bytes"));
    key.content(reference.child("parameters")).content(reference.child("inherited"));
  }
  const auto [known, added] = textures_.try_emplace(key.finish());
  if (!added) return known->second;

  const auto make = [this, reference, ignore_alpha](Product& product, const std::stop_token& cancel) {
    // The embedder has the pixels from here on, so the host's cache must not keep them too.
    CallOptions options{.cancel = cancel, .cache = false};
    change(options.later).cache_listings = true;
    const Outcome<Texture> texture =
        host_.resolve<Texture>(settings_.pass_dxt ? asking_for_dxt(host_, reference) : reference, options);
    product.problems.assign(texture.diagnostics().begin(), texture.diagnostics().end());
    product.texture = make_mipmaps(*texture, settings_, ignore_alpha);
  };
  Recipe recipe{.is_texture = true};
  recipe.work = failing_softly(true, std::string(reference.source()), make);
  return known->second = add(std::move(recipe));
}

std::shared_ptr<const Shape> Catalog::shape_of(const Object& object) {
  auto shape = std::make_shared<Shape>(object);
  const Mesh mesh = object.mesh();
  std::vector<bool> used(shape->looks.size());
  for (const Surface& surface : mesh.surfaces()) {
    if (surface.count == 0 || used[surface.material]) continue;
    used[surface.material] = true;
    StreamBatch& look = shape->looks[surface.material];
    const bool opaque = look.material.blend == Blend::opaque;
    look.texture = texture_of(look.material.texture, opaque);
    look.night_texture = texture_of(look.material.night_texture, opaque);
    look.light_map = texture_of(look.material.light_map, true);
  }
  if (mesh) shape_bytes_ += host::record_of(mesh).weight + used.size() * sizeof(StreamBatch);
  return shape;
}

ResourceId Catalog::mesh_of(const Object& object) {
  if (const auto known = meshes_.find(object.record()); known != meshes_.end()) return known->second;
  const std::shared_ptr<const Shape> shape = shape_of(object);
  const auto make = [shape](Product& product, const std::stop_token& cancel) {
    product.mesh = merge(std::array{Piece{shape.get()}}, cancel);
  };
  Recipe recipe{.bytes = mesh_bytes(shape->vertices, shape->triangles), .work = failing_softly(false, {}, make)};
  add_textures(*shape, recipe.textures);
  return meshes_[object.record()] = add(std::move(recipe));
}

bool Catalog::forget(ResourceId id) {
  if (id < own_resources_ || std::erase_if(meshes_, [&](const auto& each) { return each.second == id; }) == 0)
    return false;
  recipes_[id] = {};
  spare_.push_back(id);
  return true;
}

Catalog::Form Catalog::form_of(const Model& model) {
  Form form;
  if (model.terrain) {
    for (const Tile& tile : model.terrain->tiles()) form.meshes.push_back(add(tile_recipe(*model.terrain, tile)));
  } else if (model.rig) {
    for (const Object& object : model.rig->objects()) form.meshes.push_back(mesh_of(object));
  } else if (model.object.mesh().positions().size() > most_copied_vertices) {
    form.meshes.push_back(mesh_of(model.object));
  } else {
    form.merged = shape_of(model.object);
  }
  return form;
}

/// Makes one mesh of those among `objects` that are small and still.
ResourceId Catalog::add_merged(std::span<const ObjectId> objects, Vec3d origin) {
  const auto shape_at = [this](ObjectId object) {
    return forms_[scenery_->placements.reference_index(object)].merged.get();
  };
  Recipe recipe;
  std::uint64_t vertices = 0;
  std::vector<const Shape*> shapes;
  for (const ObjectId object : objects) {
    const Shape* shape = shape_at(object);
    if (shape == nullptr) continue;
    shapes.push_back(shape);
    vertices += std::max(shape->vertices, shape->triangles / 2);
    recipe.bytes += mesh_bytes(shape->vertices, shape->triangles);
  }
  if (shapes.empty()) return no_resource;
  std::sort(shapes.begin(), shapes.end(), std::less<>());
  shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
  for (const Shape* shape : shapes) add_textures(*shape, recipe.textures);

  const auto make = [this, shape_at, objects, origin, vertices](Product& product, const std::stop_token& cancel) {
    // Six copies of each vertex must still have a number.
    if (const std::uint64_t most = std::min<std::uint64_t>(host_.limits().vertices, UINT32_MAX / 6); vertices > most) {
      throw Failure(over_limit(Limit::vertices, most, vertices, "vertices in one block"));
    }
    std::vector<Piece> pieces;
    for (const ObjectId object : objects) {
      if (const Shape* shape = shape_at(object)) {
        pieces.push_back({shape, Transform::translation(-origin) * scenery_->placements.transform(object), object});
      }
    }
    product.mesh = merge(pieces, cancel);
  };
  recipe.work = failing_softly(false, {}, make);
  return add(std::move(recipe));
}

void Catalog::add_block(const Scene& scene, BlockId id) {
  const Placements& placements = scenery_->placements;
  const SceneBlock source = scene.block(id);
  StreamBlock& block = blocks_.emplace_back(StreamBlock{id, source.bounds});
  const Vec3d origin = scene.bounds(source.objects.front()).center();
  if (const ResourceId merged = add_merged(source.objects, origin); merged != no_resource) {
    block.parts.push_back(
        {.transform = Transform::translation(origin), .meshes = {&merged_ids_.emplace_back(merged), 1}});
  }
  for (const ObjectId object : source.objects) {
    const std::size_t model = placements.reference_index(object);
    if (forms_[model].merged || scenery_->models[model].terrain) continue;
    const std::optional<Rig>& rig = scenery_->models[model].rig;
    block.parts.push_back({object, placements.transform(object), rig ? &*rig : nullptr, forms_[model].meshes});
  }
  std::vector<ResourceId>& meshes = block_meshes_.emplace_back();
  for (const StreamPart& part : block.parts) meshes.insert(meshes.end(), part.meshes.begin(), part.meshes.end());
  keep_distinct(meshes);
}

void Catalog::add_terrain(ObjectId object) {
  const std::size_t model = scenery_->placements.reference_index(object);
  const TerrainTiles* terrain = scenery_->models[model].terrain.get();
  if (terrain == nullptr || terrain->tiles().empty()) return;
  const HeightGrid& grid = terrain->grid();
  const Transform transform =
      scenery_->placements.transform(object) * Transform::translation({grid.origin_x, 0, grid.origin_z});
  terrains_.push_back({terrain->tiles(), static_cast<BlockId>(blocks_.size()),
                       std::max(length(transform.x) * grid.cell_x, length(transform.z) * grid.cell_z)});
  for (std::size_t i = 0; i < terrain->tiles().size(); ++i) {
    const ResourceId& mesh = forms_[model].meshes[i];
    blocks_.push_back({static_cast<BlockId>(blocks_.size()),
                       transform.box(terrain->tiles()[i].bounds),
                       true,
                       {{.transform = transform, .meshes = {&mesh, 1}}}});
    block_meshes_.push_back({mesh});
  }
}

}  // namespace wayside::streaming
