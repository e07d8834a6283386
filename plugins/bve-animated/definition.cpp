#include "definition.hpp"

#include <wayside/sdk/bve.hpp>

#include "values.hpp"

namespace bve_animated {
namespace {

namespace sdk = wayside::sdk;
using sdk::bve::Section;
using sdk::bve::Setting;
using wayside::Drive;
using wayside::Function;
using wayside::Motion;
using wayside::Object;
using wayside::PartSound;
using wayside::Reference;
using wayside::Transform;
using wayside::Vec3d;

/// One way for a part to move. Its keys are its name and then Function, Direction or Damping.
struct Channel {
  std::string_view name;
  Drive drive;
  Vec3d direction;
};

// In the order in which they are applied.
constexpr auto channels = std::to_array<Channel>({{"scalex", Drive::scale, {1, 0, 0}},
                                                  {"scaley", Drive::scale, {0, 1, 0}},
                                                  {"scalez", Drive::scale, {0, 0, 1}},
                                                  {"rotatex", Drive::rotate, {1, 0, 0}},
                                                  {"rotatey", Drive::rotate, {0, 1, 0}},
                                                  {"rotatez", Drive::rotate, {0, 0, 1}},
                                                  {"translatex", Drive::translate, {1, 0, 0}},
                                                  {"translatey", Drive::translate, {0, 1, 0}},
                                                  {"translatez", Drive::translate, {0, 0, 1}},
                                                  {"textureshiftx", Drive::shift_texture, {1, 0, 0}},
                                                  {"textureshifty", Drive::shift_texture, {0, 1, 0}},
                                                  {"trackfollower", Drive::follow_track, {}}});

/// What one [Object] says of one channel.
struct Movement {
  Motion motion;
  std::optional<double> plain_number{};  ///< If its function is no more than that.
};

using Movements = std::array<Movement, channels.size()>;

Motion to_wayside(Motion motion) {
  motion.direction = motion.drive == Drive::rotate ? sdk::bve::axis_to_wayside(motion.direction)
                                                   : sdk::bve::to_wayside(motion.direction);
  return motion;
}

/// A part's rotations if all are by plain numbers, which openBVE applies to the states as it loads them.
Transform rest_turn_of(const Movements& movements) {
  Transform turn;
  for (const auto& [motion, plain_number] : movements) {
    if (motion.drive != Drive::rotate || motion.function == Function::none) continue;
    if (!plain_number) return {};
    const Vec3d axis = unit(to_wayside(motion).direction);
    if (axis != Vec3d()) turn = Transform::rotation(axis, *plain_number) * turn;
  }
  return turn;
}

class Reader {
 public:
  Reader(Context& context, std::string_view path, std::string_view folder, std::string_view text)
      : context_(context),
        host_(context.host),
        path_(path),
        folder_(folder),
        text_(text),
        values_(context, path, text) {}

  Definition read() {
    constexpr std::size_t none = SIZE_MAX;
    std::size_t last_object = none;  // Among the items.
    for (const Section& section : sdk::bve::read_sections(host_, path_, text_)) {
      host_.check_cancelled().value();
      std::string name = keyword(section.name);
      name.erase(name.find_last_not_of("0123456789") + 1);  // Authors number their sections.
      if (name != "statechangesound" && !context_.compatibility) last_object = none;
      if (name == "include") {
        read_include(section);
      } else if (name == "object") {
        last_object = items_.size();
        read_object(section);
      } else if (name == "sound") {
        read_looping_sound(section);
      } else if (name != "statechangesound") {
        host_.error(sdk::quote(section.name) + " is not a section; it is skipped", at(section.line));
      } else if (last_object != none) {
        read_state_change_sound(section, std::get<LoadedPart>(items_.at(last_object)).part);
      } else {
        host_.error("[StateChangeSound] must follow an [Object]; it is skipped", at(section.line));
      }
    }
    return std::move(items_);
  }

 private:
  [[nodiscard]] wayside::Location at(std::uint32_t line) const { return {std::string(path_), line}; }

  void reject_key(const Setting& setting, const Section& section) {
    if (setting.key.empty()) {
      host_.error(sdk::quote(setting.text) + " is not of the form Key = Value; line skipped", at(setting.line));
    } else if (keyword(setting.key).ends_with("script")) {
      host_.warn(std::string(setting.key) + ": scripts are never run; use a formula", at(setting.line));
    } else {
      host_.error(sdk::quote(setting.key) + " is not a key of [" + std::string(section.name) + "]; line skipped",
                  at(setting.line));
    }
  }

  void report_file(const wayside::Error& error, std::string_view name, std::uint32_t line) {
    if (error.status == wayside::Status::cancelled) throw wayside::Failure(error);
    const bool missing = error.status == wayside::Status::not_found;
    host_.error(
        sdk::quote(name) + (missing ? " is not found" : " does not load: " + error.message) + "; it is left out",
        at(line));
  }

  Reference register_file(std::string_view name, const char* kind, const wayside::Parameters& parameters,
                          std::uint32_t line) {
    if (name.empty() || sdk::equals_ignoring_case(name, "null")) return {};
    const auto reference = host_.register_content(
        {.source = sdk::bve::path_in(host_, folder_, name), .kind = kind, .parameters = parameters, .hints = true});
    if (!reference) report_file(reference.error(), name, line);
    return reference ? *reference : Reference();
  }

  Reference register_object(std::string_view name, std::uint32_t line) {
    Reference state = register_file(name, "object", context_.parameters, line);
    if (!wayside::has_extension(state.source(), "animated")) return state;
    host_.error(sdk::quote(name) + " cannot be a state, and is left out; name it under [Include]", at(line));
    return {};
  }

  /// Empties a reference that does not load.
  Object load(Reference& state, std::uint32_t line) {
    if (!state) return {};
    auto failure = context_.failures.find(state.source());
    if (failure == context_.failures.end()) {
      auto object = host_.resolve<Object>(state);
      if (object) return *std::move(object);
      failure = context_.failures.emplace(state.source(), object.error()).first;
    }
    report_file(failure->second, wayside::file_name(state.source()), line);
    state = {};
    return {};
  }

  void read_include(const Section& section) {
    Vec3d position;
    for (const Setting& setting : section.settings) {
      if (sdk::equals_ignoring_case(setting.key, "position")) values_.read_position(setting, position);
    }
    for (const Setting& setting : section.settings) {
      if (!setting.key.empty()) {
        if (!sdk::equals_ignoring_case(setting.key, "position")) reject_key(setting, section);
      } else if (const auto entry = sdk::bve::find_in(host_, folder_, setting.text); !entry) {
        report_file(entry.error(), setting.text, setting.line);
      } else if (wayside::has_extension(entry->path(), "animated")) {
        items_.emplace_back(Include{std::string(entry->path()), position, at(setting.line)});
      } else {
        Reference state = register_object(setting.text, setting.line);
        const Object object = load(state, setting.line);
        items_.emplace_back(
            LoadedPart{{.states = {state}, .transform = Transform::translation(position)}, object, at(setting.line)});
      }
    }
  }

  bool read_motion(const Setting& setting, std::string_view key, Movements& movements) {
    const auto* const channel =
        std::find_if(channels.begin(), channels.end(), [&](const Channel& each) { return key.starts_with(each.name); });
    if (channel == channels.end()) return false;
    auto& [motion, plain_number] = movements.at(static_cast<std::size_t>(channel - channels.begin()));
    key.remove_prefix(channel->name.size());
    if (key == "function" || key == "functionrpn") {
      if (values_.read_formula(setting, motion.function)) plain_number = sdk::parse_number(setting.value);
    } else if (key == "direction" && motion.drive != Drive::follow_track) {
      values_.read_vector(setting, motion.drive == Drive::shift_texture ? 2 : 3, motion.direction);
    } else if (key == "damping" && motion.drive == Drive::rotate) {
      values_.read_damping(setting, motion.damping);
    } else {
      return false;
    }
    return true;
  }

  void read_texture_override(const Setting& setting, wayside::Part& part) {
    const std::string word = sdk::to_lower(setting.value);
    if (word != "none" && word != "timetable") {
      return values_.reject(setting, sdk::quote(setting.value) + " is neither None nor Timetable");
    }
    part.texture_override = word == "none" ? "" : word;
  }

  void read_object(const Section& section) {
    wayside::Part part;
    std::uint32_t states_line = 0;
    Movements movements;
    std::transform(channels.begin(), channels.end(), movements.begin(),
                   [](const Channel& channel) { return Movement{{channel.drive, Function::none, channel.direction}}; });
    for (const Setting& setting : section.settings) {
      const std::string key = keyword(setting.key);
      if (key == "states") {
        states_line = setting.line;
        part.states.clear();
        for (const auto name : sdk::split(setting.value, ','))
          part.states.push_back(register_object(name, states_line));
      } else if (key == "statefunction" || key == "statefunctionrpn") {
        values_.read_formula(setting, part.state_function);
      } else if (key == "position") {
        values_.read_position(setting, part.transform.origin);
      } else if (key == "refreshrate") {
        values_.read_amount(setting, part.refresh_seconds);
      } else if (key == "textureoverride") {
        read_texture_override(setting, part);
      } else if (key == "axles") {
        host_.warn("Axles: a part that follows the track does so by its origin; line skipped", at(setting.line));
      } else if (!read_motion(setting, key, movements)) {
        reject_key(setting, section);
      }
    }
    if (part.states.empty()) host_.warn("this [Object] has no States, so it shows nothing", at(section.line));
    for (const auto& [motion, plain_number] : movements) {
      if (motion.function != Function::none) part.motions.push_back(to_wayside(motion));
    }
    repeat_shifted_textures(part, states_line);
    const Object first = part.states.empty() ? Object() : load(part.states.front(), states_line);
    items_.emplace_back(LoadedPart{std::move(part), first, at(section.line), rest_turn_of(movements)});
  }

  /// An object whose coordinates stay within 0 to 1 clamps its textures, which would smear them once they shift.
  void repeat_shifted_textures(wayside::Part& part, std::uint32_t line) {
    bool along_u = false;
    bool along_v = false;
    for (const Motion& motion : part.motions) {
      along_u |= motion.drive == Drive::shift_texture && motion.direction.x != 0;
      along_v |= motion.drive == Drive::shift_texture && motion.direction.y != 0;
    }
    if (!along_u && !along_v) return;
    for (Reference& state : part.states) {
      const Object object = load(state, line);
      if (!object) continue;
      auto materials = object.materials();
      for (wayside::Material& material : materials) {
        if (along_u && material.wrap_u == wayside::Wrap::clamp) material.wrap_u = wayside::Wrap::repeat;
        if (along_v && material.wrap_v == wayside::Wrap::clamp) material.wrap_v = wayside::Wrap::repeat;
      }
      state = *make_reference(host_, *with_materials(host_, object, materials), state.source());
    }
  }

  /// The keys that both kinds of sound have.
  bool read_sound_key(const Setting& setting, std::string_view key, PartSound& sound) {
    if (key == "filename") {
      sound.sound = register_file(setting.value, "sound", {}, setting.line);
    } else if (key == "position") {
      values_.read_position(setting, sound.position);
    } else if (key == "volume" || key == "pitch" || key == "radius") {
      values_.read_amount(setting, key == "volume" ? sound.volume : key == "pitch" ? sound.pitch : sound.radius);
    } else {
      return false;
    }
    return true;
  }

  void read_looping_sound(const Section& section) {
    PartSound sound;
    Motion follower{Drive::follow_track};
    for (const Setting& setting : section.settings) {
      const std::string key = keyword(setting.key);
      if (key == "volumefunction") {
        values_.read_formula(setting, sound.volume_function);
      } else if (key == "pitchfunction" || (key == "pitch" && !sdk::parse_number(setting.value))) {
        values_.read_formula(setting, sound.pitch_function);
      } else if (key == "trackfollowerfunction") {
        values_.read_formula(setting, follower.function);
      } else if (!read_sound_key(setting, key, sound)) {
        reject_key(setting, section);
      }
    }
    if (!sound.sound) return;
    wayside::Part part{.sounds = {sound}};
    if (follower.function != Function::none) part.motions.push_back(follower);
    items_.emplace_back(LoadedPart{std::move(part), {}, at(section.line)});
  }

  void read_state_change_sound(const Section& section, wayside::Part& part) {
    PartSound sound{.loops = false};
    std::vector<Reference> by_state;
    for (const Setting& setting : section.settings) {
      const std::string key = keyword(setting.key);
      if (key == "filenames") {
        by_state.clear();
        for (const auto name : sdk::split(setting.value, ',')) {
          by_state.push_back(register_file(name, "sound", {}, setting.line));
        }
      } else if (key == "playonshow" || key == "playonhide") {
        values_.read_flag(setting, key == "playonshow" ? sound.on_show : sound.on_hide);
      } else if (!read_sound_key(setting, key, sound)) {
        reject_key(setting, section);
      }
    }
    sound.position = sound.position - part.transform.origin;
    if (sound.sound) part.sounds.push_back(sound);
    // With one more sound than states, the first is for hiding.
    std::int32_t state = by_state.size() > part.states.size() ? wayside::hidden_state : 0;
    for (const Reference& each : by_state) {
      sound.sound = each;
      sound.state = state++;
      if (each) part.sounds.push_back(sound);
    }
  }

  Context& context_;
  IHost& host_;
  std::string_view path_;
  std::string_view folder_;
  std::string_view text_;
  Values values_;
  Definition items_;
};

}  // namespace

bool is_still(const LoadedPart& loaded) {
  const wayside::Part& part = loaded.part;
  return part.state_function == Function::none && part.motions.empty() && part.sounds.empty() &&
         part.texture_override.empty() && !loaded.first_state.is(wayside::AnimatedObject::type_name);
}

Definition read_definition(Context& context, std::string_view path, std::string_view folder, std::string_view text) {
  return Reader(context, path, folder, text).read();
}

}  // namespace bve_animated
