#include "scene.hpp"

#include <set>

#include "figures.hpp"

namespace glb {
namespace {

/// The middle of the objects, to the nearest 4,096 m. Most programs read a node's translation as a float, whose
/// steps are half a metre at the northings of a map grid, so such distances are kept in one root node.
wayside::Vec3d far_origin(const Outline& outline) {
  constexpr double step = 4096;
  wayside::Box box;
  for (std::size_t i = 0; i < outline.placements.size(); ++i) {
    if (!outline.mark(i)) box.add(outline.placements.transform(i).origin);
  }
  if (box.empty()) return {};
  const wayside::Vec3d steps = box.min / (2 * step) + box.max / (2 * step);
  return wayside::Vec3d{std::round(steps.x), std::round(steps.y), std::round(steps.z)} * step;
}

/// Takes the north-west sample to x = z = 0, and the south-east one to x = z = 1.
wayside::Transform to_unit_square(const wayside::HeightGrid& grid) {
  const double width = (grid.width - 1) * grid.cell_x;
  const double depth = (grid.height - 1) * grid.cell_z;
  return {
      .x = {1 / width, 0, 0}, .z = {0, 0, 1 / depth}, .origin = {-grid.origin_x / width, 0, -grid.origin_z / depth}};
}

/// An instance cannot be sheared, and few engines turn the faces of a mirrored one.
bool suits_an_instance(const Pose& pose) {
  return !pose.inner_rotation && std::min({pose.scale.x, pose.scale.y, pose.scale.z}) >= 0;
}

class Scene {
 public:
  Scene(wayside::v1::IHost& host, Document& document, const Outline& outline, const SceneSettings& settings)
      : host_(host),
        document_(document),
        outline_(outline),
        settings_(settings),
        meshes_(host, document),
        figures_(host, document, meshes_) {}

  std::vector<int> build() {
    find_models();
    add_animations();
    const wayside::Vec3d origin = far_origin(outline_);
    const Space space{wayside::Transform::translation(origin), wayside::Transform::translation(-origin)};
    open_.push_back({.name = "origin", .pose = {origin}, .space = space});
    const wayside::Placements& placements = outline_.placements;
    for (std::size_t i = 0; i < placements.size(); ++i) {
      const bool is_new = !std::exchange(models_[placements.reference_index(i)].is_used, true);
      const double done = static_cast<double>(i) / static_cast<double>(placements.size());
      (is_new ? host_.progress(done, "meshes and textures") : host_.check_cancelled()).value();
      if (outline_.mark(i)) {
        follow(*outline_.mark(i), placements.transform(i));
      } else {
        place(placements.reference_index(i), placements.transform(i));
      }
    }
    std::vector<int> nodes = take_nodes();
    if (nodes.empty() || origin == wayside::Vec3d()) return nodes;
    return {document_.add_node({open_[0].name, open_[0].pose, std::nullopt, std::move(nodes)})};
  }

 private:
  struct Model {
    std::string name;
    wayside::Object object;
    Figure* figure = nullptr;
    bool is_used = false;
  };

  struct Space {
    wayside::Transform to_world;
    wayside::Transform from_world;

    [[nodiscard]] Pose pose_of(const wayside::Transform& in_world) const {
      return in_world == to_world ? Pose() : to_pose(from_world * in_world);
    }
  };

  struct Group {
    std::string_view name;
    Pose pose;
    Space space;
    bool may_be_empty = false;
    std::optional<wayside::Transform> to_uv;  ///< From the world, for terrain.
    std::vector<int> nodes;
    std::map<std::size_t, std::vector<Pose>> instances;  ///< By model.
  };

  void find_models() {
    const wayside::Placements& placements = outline_.placements;
    for (std::size_t i = 0; i < placements.reference_count(); ++i) {
      const wayside::Reference reference = placements.reference(i);
      const wayside::Object object(reference.wrapped());
      models_.push_back({name_of(reference), object, settings_.animations ? figures_.find(object) : nullptr});
    }
  }

  /// Figures multiply the nodes, so those are counted before any is made.
  void add_animations() {
    std::uint64_t joints = 0;
    std::set<const Figure*> seen;
    std::vector<std::pair<Figure*, std::string_view>> placed;
    for (std::size_t i = 0; i < outline_.placements.size(); ++i) {
      const Model& model = models_[outline_.placements.reference_index(i)];
      if (model.figure == nullptr) continue;
      joints += model.figure->joints.size();
      if (seen.insert(model.figure).second) placed.emplace_back(model.figure, model.name);
    }
    host_.check_limit(wayside::Limit::placements, joints, "parts of animated objects").value();
    figures_.add_animations(placed);
  }

  void place(std::size_t number, const wayside::Transform& transform) {
    const Model& model = models_[number];
    Group& group = open_.back();
    if (model.figure != nullptr) {
      return group.nodes.push_back(figures_.add_copy(*model.figure, model.name, group.space.pose_of(transform)));
    }
    const std::optional<int> mesh = group.to_uv ? meshes_.add_mapped(model.name, model.object, *group.to_uv * transform)
                                                : meshes_.add(model.name, model.object);
    if (!mesh) return;
    const Pose pose = group.space.pose_of(transform);
    if (settings_.instancing && !group.to_uv && suits_an_instance(pose)) return group.instances[number].push_back(pose);
    group.nodes.push_back(document_.add_node({model.name, pose, mesh}));
  }

  /// Empties the open group.
  std::vector<int> take_nodes() {
    Group& group = open_.back();
    for (const auto& [number, poses] : std::exchange(group.instances, {})) {
      const Model& model = models_[number];
      const int mesh = *meshes_.add(model.name, model.object);
      group.nodes.push_back(poses.size() == 1 ? document_.add_node({model.name, poses[0], mesh})
                                              : document_.add_instances(model.name, mesh, poses));
    }
    return std::exchange(group.nodes, {});
  }

  void open(const Mark& mark, const wayside::Transform& transform) {
    Group group{.name = mark.name, .space = open_.back().space, .may_be_empty = mark.kind == Mark::Kind::vehicle};
    const std::optional<wayside::Transform> back = inverse(transform);
    if (back && mark.kind == Mark::Kind::vehicle) {
      group.pose = group.space.pose_of(transform);
      group.space = {transform, *back};
    }
    if (back && mark.ground) group.to_uv = to_unit_square(*mark.ground) * *back;
    open_.push_back(std::move(group));
  }

  void close() {
    std::vector<int> nodes = take_nodes();
    const Group group = std::move(open_.back());
    open_.pop_back();
    if (nodes.empty() && !group.may_be_empty) return;
    open_.back().nodes.push_back(document_.add_node({group.name, group.pose, std::nullopt, std::move(nodes)}));
  }

  void follow(const Mark& mark, const wayside::Transform& transform) {
    switch (mark.kind) {
      case Mark::Kind::group:
      case Mark::Kind::vehicle:
        return open(mark, transform);
      case Mark::Kind::end:
        if (open_.size() > 1) close();
        return;
      case Mark::Kind::point:
        return open_.back().nodes.push_back(document_.add_node({mark.name, open_.back().space.pose_of(transform)}));
      case Mark::Kind::collect:
        if (std::vector<int> nodes = take_nodes(); !nodes.empty()) {
          open_.back().nodes.push_back(document_.add_node({mark.name, {}, std::nullopt, std::move(nodes)}));
        }
        return;
    }
  }

  wayside::v1::IHost& host_;
  Document& document_;
  const Outline& outline_;
  SceneSettings settings_;
  Meshes meshes_;
  Figures figures_;
  std::vector<Model> models_;  // For each distinct reference.
  std::vector<Group> open_;    // From the root inwards.
};

}  // namespace

std::vector<int> add_scene(wayside::v1::IHost& host, Document& document, const Outline& outline,
                           const SceneSettings& settings) {
  return Scene(host, document, outline, settings).build();
}

}  // namespace glb
