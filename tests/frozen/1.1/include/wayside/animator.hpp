// An animator: the state of one placed copy of an animated object, which a simulator updates each frame.
//
//   Animator animator(*make_rig(host, object));
//   animator.update(seconds, [&](const Variable& variable) { return variable.name == "time" ? clock : 0.0; });
//   for (const Pose& pose : animator.poses()) draw(animator.rig().objects()[pose.object], placed * pose.transform);
#pragma once

#include <wayside/rig.hpp>

namespace wayside {

/// What an animation asks the simulator for. docs/content/animation.md lists the usual names.
struct Variable {
  std::string_view name{};
  std::uint32_t number = 0;             ///< Its place in Rig::variables, so that names need be looked up only once.
  std::optional<std::int32_t> index{};  ///< Such as a car's number.
};

/// One thing to draw.
struct Pose {
  std::uint32_t object = 0;             ///< Among Rig::objects.
  Transform transform{};                ///< Into the animated object's space.
  Vec2d texture_shift{};                ///< To be added to its texture coordinates.
  double track_offset = 0;              ///< Metres by which the simulator moves the placement along its track, for it.
  std::string_view texture_override{};  ///< See Part.
};

/// One thing to hear.
struct Voice {
  std::uint32_t number = 0;          ///< The same from one update to the next, and different for each voice.
  const PartSound* sound = nullptr;  ///< Lives as long as the rig.
  Vec3d position{};                  ///< In the animated object's space.
  double track_offset = 0;
  double volume = 1;
  double pitch = 1;
};

namespace detail {

/// The exact path of a damped spring over `seconds`, so that the frame rate makes no difference.
inline void follow_spring(double& value, double& speed, double target, Damping damping, double seconds) {
  const double w = damping.frequency;
  const double decay = damping.ratio * w;
  const double rate = w * std::sqrt(std::abs(1 - damping.ratio * damping.ratio));
  double even = std::exp(-decay * seconds);  // The two solutions: from rest at 1, and from 0 at speed 1.
  double odd = even * seconds;
  if (rate > 0 && damping.ratio < 1) {
    odd = even * std::sin(rate * seconds) / rate;
    even *= std::cos(rate * seconds);
  } else if (rate > 0) {
    const double slow = std::exp((rate - decay) * seconds);
    const double fast = std::exp((-rate - decay) * seconds);
    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * rate);
  }
  const double gap = value - target;
  value = target + finite_or_zero(gap * even + (speed + decay * gap) * odd);
  speed = finite_or_zero(speed * even - (w * w * gap + decay * speed) * odd);
}

inline void apply_motion(Pose& pose, const Motion& motion, double amount) {
  const Vec3d axis = unit(motion.direction);
  const auto stretched = [&](Vec3d v) { return v + axis * (dot(axis, v) * (amount - 1)); };
  switch (motion.drive) {
    case Drive::translate:
      pose.transform.origin = pose.transform.origin + motion.direction * amount;
      break;
    case Drive::rotate:
      if (axis != Vec3d()) pose.transform = Transform::rotation(axis, amount) * pose.transform;
      break;
    case Drive::scale:
      pose.transform = Transform{stretched({1, 0, 0}), stretched({0, 1, 0}), stretched({0, 0, 1})} * pose.transform;
      break;
    case Drive::shift_texture:
      pose.texture_shift =
          pose.texture_shift + Vec2d{motion.direction.x, motion.direction.y} * (amount - std::floor(amount));
      break;
    case Drive::follow_track:
      pose.track_offset += amount;
      break;
  }
}

}  // namespace detail

/// One thread at a time may use it. Copies of one rig share nothing that changes.
class Animator {
 public:
  /// `seed` decides this copy's random numbers.
  explicit Animator(Rig rig, std::uint64_t seed = 0)
      : rig_(std::move(rig)),
        seed_(seed),
        nodes_(rig_.data_->nodes.size()),
        channels_(rig_.data_->motion_count + 2 * rig_.data_->sound_count),
        poses_(rig_.data_->shapes.size()),
        voices_(rig_.data_->sound_count) {}

  /// Moves on by `seconds`, without allocating. `read(const Variable&)` gives a variable's value: 0 for one that the
  /// simulator does not have. The first update puts every spring at its target, and starts no one-off sound.
  template <class Read>
  void update(double seconds, Read&& read) {
    const detail::RigData& rig = *rig_.data_;
    seconds = (std::max)(detail::finite_or_zero(seconds), 0.0);
    age_ += seconds;
    pose_count_ = voice_count_ = 0;
    Channel* channel = channels_.data();
    for (std::size_t i = 0; i < nodes_.size(); ++i) update_node(rig.nodes[i], nodes_[i], channel, seconds, read);
    for (const detail::RigData::Shape& shape : rig.shapes) {
      if (!shows(shape.mount)) continue;
      poses_[pose_count_] = pose_of(shape.mount);
      poses_[pose_count_++].object = shape.object;
    }
    started_ = true;
  }

  [[nodiscard]] const Rig& rig() const { return rig_; }
  /// What shows as of the last update.
  [[nodiscard]] std::span<const Pose> poses() const { return {poses_.data(), pose_count_}; }
  /// The loops that play as of the last update, and the one-off sounds that it started.
  [[nodiscard]] std::span<const Voice> voices() const { return {voices_.data(), voice_count_}; }

 private:
  struct NodeState {
    Pose pose;
    double waited = 0;
    double state_result = 0;
    std::int32_t state = 0;
    bool mounted = false;
  };
  /// One use of a function.
  struct Channel {
    double result = 0;
    double value = 0;
    double speed = 0;
  };

  [[nodiscard]] bool shows(const detail::RigData::Mount& mount) const {
    return mount.node == detail::RigData::no_node ||
           (nodes_[mount.node].mounted && nodes_[mount.node].state == mount.state);
  }

  [[nodiscard]] Pose pose_of(const detail::RigData::Mount& mount) const {
    Pose pose = mount.node == detail::RigData::no_node ? Pose() : nodes_[mount.node].pose;
    pose.transform = pose.transform * mount.transform;
    return pose;
  }

  template <class Read>
  void update_node(const detail::RigData::Node& node, NodeState& own, Channel*& channel, double seconds, Read& read) {
    constexpr double slack = 1e-9;  // Ten frames of 0.1 s add up to just under 1 s.
    const detail::RigData::Source& source = rig_.data_->sources[node.source];
    const Part& part = source.parts[node.part];
    own.waited += seconds;
    const bool due = !started_ || own.waited + slack >= part.refresh_seconds;
    const auto variable = [&](std::uint32_t number, std::optional<std::int32_t> index) -> double {
      return read(Variable{rig_.data_->variables[source.variables[number]], source.variables[number], index});
    };
    const auto run = [&](Function function, double& result, double otherwise) {
      if (function == Function::none) return otherwise;
      const Moment moment{result, own.waited, age_, static_cast<double>(own.state)};
      return due ? result = source.evaluator.run(function, moment, seed_, variable) : result;
    };

    const std::int32_t before = own.state;
    const double picked = std::nearbyint(run(part.state_function, own.state_result, 0));
    const bool exists = picked >= 0 && picked < static_cast<double>(part.states.size());
    own.state = exists ? static_cast<std::int32_t>(picked) : hidden_state;
    own.mounted = shows(node.mount);

    own.pose = pose_of(node.mount);
    const Transform frame = std::exchange(own.pose.transform, Transform()) * part.transform;
    if (!part.texture_override.empty()) own.pose.texture_override = part.texture_override;
    for (const Motion& motion : part.motions) {
      Channel& each = *channel++;
      const double target = run(motion.function, each.result, 0);
      if (started_ && motion.damping.frequency > 0) {
        detail::follow_spring(each.value, each.speed, target, motion.damping, seconds);
      } else {
        each.value = target;
      }
      detail::apply_motion(own.pose, motion, each.value);
    }
    own.pose.transform = frame * own.pose.transform;

    for (const PartSound& sound : part.sounds) {
      const auto number = static_cast<std::uint32_t>(channel - channels_.data());
      const double volume = run(sound.volume_function, channel++->result, sound.volume);
      const double pitch = run(sound.pitch_function, channel++->result, sound.pitch);
      if (!own.mounted || !plays(sound, before, own.state)) continue;
      voices_[voice_count_++] = {number, &sound, frame.point(sound.position), own.pose.track_offset, volume, pitch};
    }
    if (due) own.waited = 0;
  }

  [[nodiscard]] bool plays(const PartSound& sound, std::int32_t before, std::int32_t now) const {
    if (sound.loops) return true;
    return started_ && before != now && sound.state.value_or(now) == now && (sound.on_show || before != hidden_state) &&
           (sound.on_hide || now != hidden_state);
  }

  Rig rig_;
  std::uint64_t seed_;
  double age_ = 0;
  bool started_ = false;
  std::vector<NodeState> nodes_;
  std::vector<Channel> channels_;
  std::vector<Pose> poses_;
  std::vector<Voice> voices_;
  std::size_t pose_count_ = 0;
  std::size_t voice_count_ = 0;
};

}  // namespace wayside
