// A rig: an animated object with all its states loaded, ready for any number of Animators to share.
#pragma once

#include <memory>

#include <wayside/animated_object.hpp>
#include <wayside/placement.hpp>

namespace wayside {

namespace detail {

struct RigData {
  static constexpr std::uint32_t no_node = UINT32_MAX;

  /// One distinct animated object.
  struct Source {
    AnimatedObject object;
    Evaluator evaluator;
    std::vector<Part> parts;
    std::vector<std::uint32_t> variables;  ///< The rig's number for each of its own.
  };
  /// Where something hangs: in one state of a node, or in the rig itself.
  struct Mount {
    std::uint32_t node = no_node;
    std::int32_t state = 0;
    Transform transform;
  };
  /// One use of a part. It comes after the node that it is mounted on.
  struct Node {
    Mount mount;
    std::uint32_t source = 0;
    std::uint32_t part = 0;
  };
  struct Shape {
    Mount mount;
    std::uint32_t object = 0;
  };

  std::vector<Source> sources;
  std::vector<Node> nodes;
  std::vector<Shape> shapes;
  std::vector<Object> objects;
  std::vector<std::string> variables;
  std::size_t motion_count = 0;
  std::size_t sound_count = 0;
};

}  // namespace detail

/// Immutable, and cheap to copy. Made by make_rig.
class Rig {
 public:
  /// Parts, motions, sounds and shown objects in all, counting each use.
  static constexpr std::size_t most_pieces = 1U << 20U;
  /// Levels of animated objects within states.
  static constexpr std::size_t most_depth = 16;

  /// Every still object that it can show, each once. Only their own meshes are drawn.
  [[nodiscard]] std::span<const Object> objects() const { return data_->objects; }
  /// The names of the variables that it reads.
  [[nodiscard]] std::span<const std::string> variables() const { return data_->variables; }

 private:
  friend class Animator;
  template <class AnyHost>
  friend Result<Rig> make_rig(AnyHost& host, const Object& object);
  explicit Rig(std::shared_ptr<const detail::RigData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::RigData> data_;
};

namespace detail {

template <class AnyHost>
class Rigger {
 public:
  Rigger(AnyHost& host, RigData& rig) : host_(host), rig_(rig) {}

  void mount(const Object& object, const RigData::Mount& at, std::size_t depth) {
    if (!object.is(AnimatedObject::type_name)) {
      count(1);
      const auto [known, added] = numbers_.try_emplace(object.record(), size_of(rig_.objects));
      if (added) rig_.objects.push_back(object);
      rig_.shapes.push_back({at, known->second});
      return;
    }
    if (depth == Rig::most_depth) {
      throw Failure({Status::over_limit, "animated objects lie over " + std::to_string(Rig::most_depth) +
                                             " deep in one another's states; does one show itself?"});
    }
    const std::uint32_t source = source_of(AnimatedObject(object));
    const std::span<const Part> parts = rig_.sources[source].parts;
    for (std::uint32_t number = 0; number < parts.size(); ++number) {
      const Part& part = parts[number];
      count(1 + part.motions.size() + part.sounds.size() + part.states.size());
      rig_.motion_count += part.motions.size();
      rig_.sound_count += part.sounds.size();
      const std::uint32_t node = size_of(rig_.nodes);
      rig_.nodes.push_back({at, source, number});
      for (std::size_t state = 0; state < part.states.size(); ++state) {
        const Placements shown(instances_of(part.states[state]));
        for (std::size_t i = 0; i < shown.size(); ++i) {
          mount(Object(shown[i].reference.wrapped()), {node, static_cast<std::int32_t>(state), shown.transform(i)},
                depth + 1);
        }
      }
    }
  }

 private:
  template <class List>
  static std::uint32_t size_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
  }

  void count(std::size_t pieces) {
    pieces_ += pieces;
    if (pieces_ <= Rig::most_pieces) return;
    throw Failure({Status::over_limit, "an animated object comes to over " + std::to_string(Rig::most_pieces) +
                                           " parts, states, motions and sounds"});
  }

  std::uint32_t source_of(const AnimatedObject& object) {
    const auto [known, added] = numbers_.try_emplace(object.record(), size_of(rig_.sources));
    if (!added) return known->second;
    RigData::Source source{object, Evaluator(object.animation()), {}, {}};
    for (std::size_t i = 0; i < object.part_count(); ++i) source.parts.push_back(object.part(i));
    for (const std::string_view name : object.animation().variables()) {
      const auto [variable, is_new] = variables_.try_emplace(name, size_of(rig_.variables));
      if (is_new) rig_.variables.emplace_back(name);
      source.variables.push_back(variable->second);
    }
    rig_.sources.push_back(std::move(source));
    return known->second;
  }

  Content instances_of(const Reference& state) {
    if (!state) return {};
    const auto [known, added] = instances_.try_emplace(state.record());
    if (!added) return known->second;
    const Result<Content> object = host_.resolve(state);
    if (object.status() == Status::cancelled) throw Failure(object.error());
    if (object) known->second = *host_.traverse(*object);
    return known->second;
  }

  AnyHost& host_;
  RigData& rig_;
  std::size_t pieces_ = 0;
  std::unordered_map<const wayside_content*, std::uint32_t> numbers_;  // Among the sources, or the objects.
  std::unordered_map<const wayside_content*, Content> instances_;
  std::unordered_map<std::string_view, std::uint32_t> variables_;
};

}  // namespace detail

/// Loads the states of `object` through a Host or an IHost. A state that fails to load shows nothing. An object that
/// is not animated gives a rig that always shows it. The object's own placements are left to `traverse`.
template <class AnyHost>
Result<Rig> make_rig(AnyHost& host, const Object& object) {
  try {
    auto data = std::make_shared<detail::RigData>();
    detail::Rigger<AnyHost>(host, *data).mount(object, {}, 0);
    return Rig(std::move(data));
  } catch (const Failure& failure) {
    return failure.error();
  }
}

}  // namespace wayside
