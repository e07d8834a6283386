#include <wayside/animated_object.hpp>

#include "content/rules.hpp"

namespace wayside::host {
namespace {

void check_thresholds(const Inspection& record, std::span<const double> constants, std::uint32_t at) {
  record.index("code", at, constants.size());
  const double count = constants[at];
  record.require(count >= 0 && count == std::floor(count) && count < static_cast<double>(constants.size() - at),
                 "a step's count of thresholds does not fit in 'constants'");
  const auto thresholds = constants.subspan(at + 1, static_cast<std::size_t>(count));
  record.require(std::is_sorted(thresholds.begin(), thresholds.end()), "a step's thresholds do not ascend");
}

void check_animation(const Inspection& record) {
  if (const auto version = record.value<std::uint32_t>("version"); version != Animation::current_version) {
    record.reject("its version is " + std::to_string(version) + ", but this host knows only version " +
                  std::to_string(Animation::current_version));
  }
  const std::size_t variables = record.texts("variables");
  const auto constants = record.array<double>("constants");
  const auto code = record.array<Instruction>("code");
  std::size_t at = 0;
  for (const std::uint32_t end : record.array<std::uint32_t>("ends")) {
    record.require(end > at && end <= code.size(), "'ends' must ascend, within 'code'");
    std::size_t depth = 0;
    for (; at < end; ++at) {
      const auto [op, number] = code[at];
      record.require(op <= Op::select, "'code' holds an unknown operation");
      record.require(depth >= operand_count(op), "an operation has too few operands on the stack");
      depth = depth - operand_count(op) + 1;
      record.require(depth <= Animation::stack_size, "a function needs too deep a stack");
      if (op == Op::constant) record.index("code", number, constants.size());
      if (op == Op::variable || op == Op::element) record.index("code", number, variables);
      if (op == Op::step) check_thresholds(record, constants, number);
    }
    record.require(depth == 1, "a function must leave exactly one value on the stack");
  }
  record.require(at == code.size(), "'code' goes on after the last function");
}

void check_part_sound(const Inspection& record) {
  record.require(record.references("sound", "sound", 1) == 1, "it has no 'sound'");
  record.optional<Vec3d>("position");
  record.optional<std::int32_t>("state");
  for (const auto* name : {"volume", "pitch", "radius"}) {
    for (const double amount : record.optional<double>(name)) {
      record.require(amount >= 0, "volume, pitch and radius cannot be negative");
    }
  }
  for (const auto* name : {"volume_function", "pitch_function"}) record.optional<Function>(name);
  for (const auto* name : {"loops", "on_show", "on_hide"}) record.optional<bool>(name);
}

void check_part(const Inspection& record) {
  const std::size_t objects = record.references("object", Object::type_name);
  for (const std::int32_t state : record.array<std::int32_t>("states")) {
    if (state >= 0) record.index("states", static_cast<std::uint64_t>(state), objects);
  }
  const auto links = record.array<detail::MotionLink>("motion.link");
  for (const detail::MotionLink& link : links) {
    record.require(link.drive <= Drive::follow_track, "a motion has an unknown drive");
    record.require(link.function != Function::none, "a motion has no function");
  }
  for (const detail::MotionShape& shape : record.exactly<detail::MotionShape>("motion.shape", links.size())) {
    record.require(shape.damping.frequency >= 0 && shape.damping.ratio >= 0, "damping cannot be negative");
  }
  record.optional<Function>("state_function");
  record.optional<Transform>("transform");
  record.optional<double>("refresh_seconds");
  record.text("texture_override");
  record.children("sound", PartSound::type_name);
}

void check_animated_object(const Inspection& record) {
  record.require(record.children("animation", Animation::type_name, 1) == 1, "it has no 'animation'");
  record.children("part", Part::type_name);
  const std::size_t functions = record.content().child<Animation>("animation").ends().size();
  const auto check = [&](Function function) {
    record.require(static_cast<std::size_t>(function) <= functions, "a part uses a function that its animation lacks");
  };
  for (const Content& part : record.content().child_list("part")) {
    check(part.value<Function>("state_function"));
    for (const detail::MotionLink& link : part.array<detail::MotionLink>("motion.link")) check(link.function);
    for (const Content& sound : part.child_list("sound")) {
      check(sound.value<Function>("volume_function"));
      check(sound.value<Function>("pitch_function"));
    }
  }
}

}  // namespace

std::vector<Rule> animation_rules() {
  return {{Animation::type_name, check_animation},
          {PartSound::type_name, check_part_sound},
          {Part::type_name, check_part},
          {AnimatedObject::type_name, check_animated_object}};
}

}  // namespace wayside::host
