// An animated object: parts that show one of several objects, and move and sound as an animation says.
#pragma once

#include <wayside/animation.hpp>
#include <wayside/object.hpp>

namespace wayside {

/// What a function's result does to a part.
enum class Drive : std::uint32_t {
  translate,      ///< Moves it by the result times `direction`.
  rotate,         ///< Turns it by that many radians about `direction`, through the origin.
  scale,          ///< Stretches it by that factor along `direction`.
  shift_texture,  ///< Adds the result's fraction, times the x and y of `direction`, to its texture coordinates.
  follow_track,   ///< Moves it that many metres along the track beside which the object is placed.
};

/// A spring between a function's result and what it drives.
struct Damping {
  double frequency = 0;  ///< Of the undamped spring, in radians a second. 0 for no spring.
  double ratio = 0;      ///< Below 1 it overshoots, and above 1 it creeps.
};

/// One movement of a part, by the result of a function.
struct Motion {
  Drive drive = Drive::translate;
  Function function = Function::none;
  Vec3d direction{};
  Damping damping{};
};

/// The state of a part that shows nothing.
inline constexpr std::int32_t hidden_state = -1;

/// A sound that a part makes: a loop, or one that plays when the part changes state.
struct PartSound {
  static constexpr std::string_view type_name = "part_sound";

  Reference sound{};
  Vec3d position{};  ///< In the part's space, which its motions do not move.
  double volume = 1;
  double pitch = 1;
  double radius = 30;                         ///< Metres within which it is at full volume.
  Function volume_function = Function::none;  ///< In place of `volume`.
  Function pitch_function = Function::none;   ///< In place of `pitch`.
  bool loops = true;                          ///< If not, it plays once each time the part changes state.
  std::optional<std::int32_t> state{};        ///< If set, only when the part changes to this one.
  bool on_show = true;                        ///< Whether a change from hidden_state counts.
  bool on_hide = true;                        ///< Whether a change to hidden_state counts.
};

/// A piece of an animated object. It shows one of its states, moved by its motions.
struct Part {
  static constexpr std::string_view type_name = "part";

  /// The objects that it can show, which may be animated in turn. An empty handle shows nothing.
  std::vector<Reference> states{};
  /// Rounded, it picks the state, or hides the part if there is no such state. Without it, state 0 shows.
  Function state_function = Function::none;
  std::vector<Motion> motions{};   ///< Applied in this order.
  Transform transform{};           ///< Applied after them.
  double refresh_seconds = 0;      ///< The least time between runs of its functions.
  std::string texture_override{};  ///< The name of a picture that the simulator shows on it, such as "timetable".
  std::vector<PartSound> sounds{};
};

/// Its own mesh and materials are the rest pose, for code that does not animate. Its parts replace that pose whole.
class AnimatedObject : public Object {
 public:
  static constexpr std::string_view type_name = "object/animated";
  using Object::Object;

  [[nodiscard]] Animation animation() const { return child<Animation>("animation"); }
  [[nodiscard]] std::size_t part_count() const { return children("part").size(); }
  [[nodiscard]] Part part(std::size_t index) const;
};

namespace detail {

struct MotionLink {
  using Scalar = std::uint32_t;
  Drive drive;
  Function function;
};

struct MotionShape {
  using Scalar = double;
  Vec3d direction;
  Damping damping;
};

inline Content seal_part_sound(Store& store, const PartSound& sound) {
  Builder builder(store, PartSound::type_name);
  builder.add("sound", sound.sound).value("position", sound.position).value("radius", sound.radius);
  builder.value("volume", sound.volume).value("volume_function", sound.volume_function);
  builder.value("pitch", sound.pitch).value("pitch_function", sound.pitch_function);
  builder.value("loops", sound.loops).value("on_show", sound.on_show).value("on_hide", sound.on_hide);
  if (sound.state) builder.value("state", *sound.state);
  return *builder.seal();
}

inline PartSound read_part_sound(const Content& record) {
  const auto state = record.array<std::int32_t>("state");
  return {record.child<Reference>("sound"),
          record.value<Vec3d>("position"),
          record.value("volume", 1.0),
          record.value("pitch", 1.0),
          record.value("radius", PartSound().radius),
          record.value<Function>("volume_function"),
          record.value<Function>("pitch_function"),
          record.value("loops", true),
          state.empty() ? std::nullopt : std::optional(state.front()),
          record.value("on_show", true),
          record.value("on_hide", true)};
}

inline Content seal_part(Store& store, const Part& part) {
  Builder builder(store, Part::type_name);
  std::vector<std::int32_t> states;  // Each one's place among the children, or -1.
  std::int32_t objects = 0;
  for (const Reference& state : part.states) {
    builder.add("object", state);
    states.push_back(state ? objects++ : -1);
  }
  std::vector<MotionLink> links;
  std::vector<MotionShape> shapes;
  for (const Motion& motion : part.motions) {
    links.push_back({motion.drive, motion.function});
    shapes.push_back({motion.direction, motion.damping});
  }
  for (const PartSound& sound : part.sounds) builder.add("sound", seal_part_sound(store, sound));
  builder.copy("states", states).value("state_function", part.state_function);
  builder.copy("motion.link", links).copy("motion.shape", shapes).value("transform", part.transform);
  return *builder.value("refresh_seconds", part.refresh_seconds).text("texture_override", part.texture_override).seal();
}

}  // namespace detail

inline Part AnimatedObject::part(std::size_t index) const {
  const Content record = child("part", index);
  Part part{.state_function = record.value<Function>("state_function"),
            .transform = record.value<Transform>("transform"),
            .refresh_seconds = record.value<double>("refresh_seconds"),
            .texture_override = std::string(record.text("texture_override"))};
  for (const std::int32_t state : record.array<std::int32_t>("states")) {
    part.states.push_back(state < 0 ? Reference() : record.child<Reference>("object", static_cast<std::size_t>(state)));
  }
  const auto shapes = record.array<detail::MotionShape>("motion.shape");
  for (const detail::MotionLink& link : record.array<detail::MotionLink>("motion.link")) {
    const detail::MotionShape& shape = shapes[part.motions.size()];
    part.motions.push_back({link.drive, link.function, shape.direction, shape.damping});
  }
  for (const Content& sound : record.child_list("sound")) part.sounds.push_back(detail::read_part_sound(sound));
  return part;
}

/// An animated object that shares all of `rest_pose`.
inline Result<AnimatedObject> make_animated_object(Store& store, const Object& rest_pose, const Animation& animation,
                                                   std::span<const Part> parts) {
  try {
    Builder builder(store, rest_pose);
    builder.type(AnimatedObject::type_name).set("animation", animation).remove("part");
    for (const Part& part : parts) builder.add("part", detail::seal_part(store, part));
    return builder.seal<AnimatedObject>();
  } catch (const Failure& failure) {
    return failure.error();
  }
}

/// The rest pose as a plain object. Take it before changing a mesh or materials, since the parts would not follow.
inline Result<Object> rest_pose(Store& store, const Object& object) {
  if (!object.is(AnimatedObject::type_name)) return object;
  return Builder(store, object).type(Object::type_name).remove("animation").remove("part").seal<Object>();
}

}  // namespace wayside
