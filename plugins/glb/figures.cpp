// A part is built from the inside out: the objects of its states, then a joint for each motion that changes, and last
// its place. What keeps still is folded into the joints that are there already.
#include "figures.hpp"

#include <wayside/animator.hpp>

namespace glb {
namespace {

using wayside::Drive;
using wayside::Transform;
using wayside::Vec3d;
using Joints = std::vector<std::size_t>;

/// For each state that ever shows, a curve that is 1 while it does and otherwise 0.
std::map<std::size_t, Curve> showings_of(const Curve& states) {
  std::map<std::size_t, Curve> showings;
  const auto showing = [&](double state) -> Curve& { return showings[static_cast<std::size_t>(state)]; };
  if (states.start >= 0) showing(states.start).start = 1;
  for (std::size_t i = 0; i + 1 < states.keys.size(); ++i) {
    const auto [time, state] = states.keys[i];
    if (state < 0) continue;
    std::vector<Key>& keys = showing(state).keys;
    if (keys.empty() && time > 0) keys.push_back({0, 0});
    keys.insert(keys.end(), {{time, 1}, {states.keys[i + 1].time, 0}});
  }
  if (states.still()) return showings;
  for (auto& [state, curve] : showings) {
    if (curve.keys.empty()) curve.keys.push_back({0, 0});
    if (curve.duration() < states.duration()) curve.keys.push_back({states.duration(), 0});
    curve.keys.back().value = states.keys.back().value == static_cast<double>(state) ? 1 : 0;
    curve.loops = states.loops;
  }
  return showings;
}

bool moves_a_node(const wayside::Motion& motion) {
  return (motion.drive == Drive::translate || motion.drive == Drive::rotate || motion.drive == Drive::scale) &&
         unit(motion.direction) != Vec3d();
}

}  // namespace

class Figures::Assembler {
 public:
  Assembler(Figures& owner, const wayside::AnimatedObject& object)
      : owner_(owner), curves_(owner.host_, object.animation(), owner.work_) {
    for (std::size_t i = 0; i < object.part_count(); ++i) add_part(object.part(i));
  }

  std::optional<Figure> take() {
    const bool moves = std::ranges::any_of(figure_.joints, [](const Joint& joint) { return joint.track != nullptr; });
    return moves ? std::optional(std::move(figure_)) : std::nullopt;
  }

 private:
  std::size_t add(Joint joint) {
    if (++owner_.joints_ > wayside::Rig::most_pieces) {
      throw wayside::Failure({wayside::Status::over_limit, "the animated objects come to over " +
                                                               std::to_string(wayside::Rig::most_pieces) +
                                                               " nodes; set animations=false to export them at rest"});
    }
    figure_.joints.push_back(std::move(joint));
    return figure_.joints.size() - 1;
  }

  /// Gives the copy's roots.
  Joints add_copy(const Figure& inner) {
    const auto shifted = [first = figure_.joints.size()](Joints joints) {
      for (std::size_t& joint : joints) joint += first;
      return joints;
    };
    for (Joint joint : inner.joints) {
      joint.children = shifted(std::move(joint.children));
      add(std::move(joint));
    }
    return shifted(inner.roots);
  }

  Joints add_state(const wayside::Reference& state) {
    Joints joints;
    if (!state) return joints;
    const wayside::Placements shown = owner_.host_.traverse(state)->placements();
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const wayside::Reference reference = shown[i].reference;
      const wayside::Object object(reference.wrapped());
      if (const Figure* inner = owner_.find(object)) {
        joints.push_back(add({name_of(reference), shown.transform(i), nullptr, {}, add_copy(*inner)}));
      } else if (!object.mesh().triangles().empty()) {
        joints.push_back(add({name_of(reference), shown.transform(i), nullptr, object}));
      }
    }
    return joints;
  }

  /// A new parent, which takes the name of its first child.
  Joint& wrap(Joints& joints) {
    joints = {add({.name = figure_.joints[joints[0]].name, .children = joints})};
    return figure_.joints.back();
  }

  void move(Joints& joints, const Transform& by) {
    if (by == Transform()) return;
    Joint& first = figure_.joints[joints[0]];
    const bool takes_it =
        !first.track || (first.track->property != Property::translation && by == Transform::translation(by.origin));
    Joint& joint = joints.size() == 1 && takes_it ? first : wrap(joints);
    joint.transform = by * joint.transform;
  }

  void animate(Joints& joints, Track track) {
    Joint& first = figure_.joints[joints[0]];
    Joint& joint = joints.size() == 1 && !first.track && first.transform == Transform() ? first : wrap(joints);
    joint.track = std::make_shared<const Track>(std::move(track));
  }

  /// A node scales only along its own axes, so for any other the part is turned onto x and back.
  void stretch(Joints& joints, Vec3d axis, Curve curve) {
    const Vec3d along{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)};
    if (along.x + along.y + along.z == 1) return animate(joints, {Property::scale, along, std::move(curve)});
    const Vec3d pivot = unit(cross(axis, {1, 0, 0}), {0, 1, 0});
    const double angle = std::acos(std::clamp(axis.x, -1.0, 1.0));
    move(joints, Transform::rotation(pivot, angle));
    animate(joints, {Property::scale, {1, 0, 0}, std::move(curve)});
    move(joints, Transform::rotation(pivot, -angle));
  }

  void add_motion(Joints& joints, const wayside::Motion& motion, Curve curve) {
    if (curve.still()) {
      wayside::Pose pose;
      wayside::detail::apply_motion(pose, motion, curve.start);
      move(joints, pose.transform);
    } else if (motion.drive == Drive::translate) {
      animate(joints, {Property::translation, motion.direction, std::move(curve)});
    } else if (motion.drive == Drive::rotate) {
      animate(joints, {Property::rotation, unit(motion.direction), std::move(curve)});
    } else {
      stretch(joints, unit(motion.direction), std::move(curve));
    }
  }

  void add_part(const wayside::Part& part) {
    Joints joints;
    const Curve states = curves_.of_state(part);
    for (auto& [state, showing] : showings_of(states)) {
      Joints shown = add_state(part.states[state]);
      // glTF cannot hide a node, so a state is scaled to nothing.
      if (!shown.empty() && !showing.still()) {
        animate(shown, {Property::scale, {1, 1, 1}, std::move(showing), states.keys.size()});
      }
      joints.insert(joints.end(), shown.begin(), shown.end());
    }
    if (joints.empty()) return;
    for (const wayside::Motion& motion : part.motions) {
      if (moves_a_node(motion)) add_motion(joints, motion, curves_.of_motion(part, motion));
    }
    move(joints, part.transform);
    figure_.roots.insert(figure_.roots.end(), joints.begin(), joints.end());
  }

  Figures& owner_;
  Curves curves_;
  Figure figure_;
};

Figure* Figures::find(const wayside::Object& object) {
  if (!object.is(wayside::AnimatedObject::type_name) || depth_ == wayside::Rig::most_depth) return nullptr;
  // An object that shows itself finds no figure there yet, and so stands at rest.
  const auto [entry, added] = known_.try_emplace(object.record(), Known{object});
  Known& known = entry->second;
  if (added) {
    ++depth_;
    known.figure = Assembler(*this, wayside::AnimatedObject(object)).take();
    --depth_;
  }
  return known.figure ? &*known.figure : nullptr;
}

void Figures::add_animations(std::span<const std::pair<Figure*, std::string_view>> figures) {
  std::vector<TrackUse> uses;
  std::vector<Figure*> owners;
  for (const auto& [figure, name] : figures) {
    for (const Joint& joint : figure->joints) {
      if (joint.track) uses.push_back({joint.track.get(), name});
    }
    owners.resize(uses.size(), figure);
  }
  const std::vector<Sampler> samplers = add_clips(document_, uses);
  for (std::size_t i = 0; i < samplers.size(); ++i) owners[i]->samplers.push_back(samplers[i]);
}

int Figures::add_copy(const Figure& figure, std::string_view name, const Pose& pose) {
  std::vector<int> nodes;
  const auto nodes_of = [&](const Joints& joints) {
    std::vector<int> found(joints.size());
    std::ranges::transform(joints, found.begin(), [&](std::size_t joint) { return nodes[joint]; });
    return found;
  };
  auto sampler = figure.samplers.begin();
  for (const Joint& joint : figure.joints) {
    Pose own = joint.track ? joint.track->pose(joint.track->curve.start) : to_pose(joint.transform);
    if (joint.track) own.translation = own.translation + joint.transform.origin;
    const std::optional<int> mesh = joint.object ? meshes_.add(joint.name, joint.object) : std::nullopt;
    nodes.push_back(document_.add_node({joint.name, own, mesh, nodes_of(joint.children)}));
    if (joint.track) document_.add_channel(*sampler++, nodes.back());
  }
  return document_.add_node({name, pose, std::nullopt, nodes_of(figure.roots)});
}

}  // namespace glb
