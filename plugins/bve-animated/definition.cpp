#include "definition.hpp"

#include <wayside/sdk/bve.hpp>
#include <wayside/sdk/decimal_comma.hpp>

#include "formula.hpp"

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

using Motions = std::array<Motion, channels.size()>;

Motion to_wayside(Motion motion) {
  motion.direction = motion.drive == Drive::rotate ? sdk::bve::axis_to_wayside(motion.direction)
                                                   : sdk::bve::to_wayside(motion.direction);
  return motion;
}

class Reader {
 public:
  Reader(Context& context, std::string_view path, std::string_view folder)
      : context_(context), host_(context.host), path_(path), folder_(folder) {}

  Definition read(std::string_view text) {
    bool after_object = false;
    for (const Section& section : sdk::bve::read_sections(host_, path_, text)) {
      host_.check_cancelled().value();
      const std::string name = sdk::to_lower(section.name);
      if (name == "include") {
        read_include(section);
      } else if (name == "object") {
        read_object(section);
      } else if (name == "sound") {
        read_looping_sound(section);
      } else if (name != "statechangesound") {
        host_.error(sdk::quote(section.name) + " is not a section; it is skipped", at(section.line));
      } else if (after_object) {
        read_state_change_sound(section, std::get<LoadedPart>(items_.back()).part);
      } else {
        host_.error("[StateChangeSound] must follow an [Object]; it is skipped", at(section.line));
      }
      after_object = name == "object" || (after_object && name == "statechangesound");
    }
    return std::move(items_);
  }

 private:
  [[nodiscard]] wayside::Location at(std::uint32_t line) const { return {std::string(path_), line}; }

  void reject(const Setting& setting, const std::string& problem, const std::string& advice = {}) {
    host_.error(std::string(setting.key) + ": " + problem + "; line skipped" + advice, at(setting.line));
  }

  void reject_key(const Setting& setting, const Section& section) {
    if (setting.key.empty()) {
      host_.error(sdk::quote(setting.text) + " is not of the form Key = Value; line skipped", at(setting.line));
    } else if (sdk::to_lower(setting.key).ends_with("script")) {
      host_.warn(std::string(setting.key) + ": scripts are never run; use a formula", at(setting.line));
    } else if (sdk::to_lower(setting.key).ends_with("functionrpn")) {
      reject(setting, "formulas in reverse Polish notation are not read", ". Write it as an ordinary formula");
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

  /// Up to three numbers, of which there must be `count`.
  std::optional<Vec3d> numbers(const Setting& setting, std::size_t count, bool may_be_negative = true) {
    constexpr double largest = 1e30;
    const auto fields = sdk::split(setting.value, ',');
    std::array<double, 3> values{};
    if (fields.size() != count) {
      reject(setting, "it has " + std::to_string(fields.size()) + " values, but takes " + std::to_string(count),
             fields.size() > count ? sdk::decimal_comma_advice(setting.value)
                                   : ". Commas separate values, and a semicolon starts a comment");
      return std::nullopt;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = sdk::parse_number(fields[i]);
      if (!value || std::abs(*value) > largest || (*value < 0 && !may_be_negative)) {
        reject(setting, sdk::quote(fields[i]) + (value ? " is out of range" : " is not a number"));
        return std::nullopt;
      }
      values.at(i) = *value;
    }
    return Vec3d{values[0], values[1], values[2]};
  }

  void read_amount(const Setting& setting, double& amount) {
    if (const auto values = numbers(setting, 1, false)) amount = values->x;
  }

  void read_position(const Setting& setting, Vec3d& position) {
    if (const auto values = numbers(setting, 3)) position = sdk::bve::to_wayside(*values);
  }

  void read_flag(const Setting& setting, bool& flag) {
    const std::string word = sdk::to_lower(setting.value);
    if (word != "true" && word != "1" && word != "false" && word != "0") {
      return reject(setting, sdk::quote(setting.value) + " is neither True nor False");
    }
    flag = word == "true" || word == "1";
  }

  void read_formula(const Setting& setting, Function& function) {
    const auto compiled =
        compile_formula(setting.value, context_.animation, host_.limit(wayside::Limit::formula_nesting));
    if (!compiled) return reject(setting, compiled.error().message, sdk::decimal_comma_advice(setting.value));
    function = compiled->function;
    for (const std::string& name : compiled->unknown_variables) {
      host_.warn(std::string(setting.key) + ": " + sdk::quote(name) +
                     " is not a known variable; it is 0 unless the simulator has it",
                 at(setting.line));
    }
  }

  Reference register_file(std::string_view name, const char* kind, const wayside::Parameters& parameters,
                          std::uint32_t line) {
    if (name.empty()) return {};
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
      if (sdk::equals_ignoring_case(setting.key, "position")) read_position(setting, position);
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

  bool read_motion(const Setting& setting, std::string_view key, Motions& motions) {
    const auto* const channel =
        std::find_if(channels.begin(), channels.end(), [&](const Channel& each) { return key.starts_with(each.name); });
    if (channel == channels.end()) return false;
    Motion& motion = motions.at(static_cast<std::size_t>(channel - channels.begin()));
    key.remove_prefix(channel->name.size());
    if (key == "function") {
      read_formula(setting, motion.function);
    } else if (key == "direction" && motion.drive != Drive::follow_track) {
      motion.direction = numbers(setting, motion.drive == Drive::shift_texture ? 2 : 3).value_or(motion.direction);
    } else if (key == "damping" && motion.drive == Drive::rotate) {
      if (const auto values = numbers(setting, 2, false)) motion.damping = {values->x, values->y};
    } else {
      return false;
    }
    return true;
  }

  void read_texture_override(const Setting& setting, wayside::Part& part) {
    const std::string word = sdk::to_lower(setting.value);
    if (word != "none" && word != "timetable") {
      return reject(setting, sdk::quote(setting.value) + " is neither None nor Timetable");
    }
    part.texture_override = word == "none" ? "" : word;
  }

  void read_object(const Section& section) {
    wayside::Part part;
    std::uint32_t states_line = 0;
    Motions motions;
    std::transform(channels.begin(), channels.end(), motions.begin(),
                   [](const Channel& channel) { return Motion{channel.drive, Function::none, channel.direction}; });
    for (const Setting& setting : section.settings) {
      const std::string key = sdk::to_lower(setting.key);
      if (key == "states") {
        states_line = setting.line;
        part.states.clear();
        for (const auto name : sdk::split(setting.value, ','))
          part.states.push_back(register_object(name, states_line));
      } else if (key == "statefunction") {
        read_formula(setting, part.state_function);
      } else if (key == "position") {
        read_position(setting, part.transform.origin);
      } else if (key == "refreshrate") {
        read_amount(setting, part.refresh_seconds);
      } else if (key == "textureoverride") {
        read_texture_override(setting, part);
      } else if (key == "axles") {
        host_.warn("Axles: a part that follows the track does so by its origin; line skipped", at(setting.line));
      } else if (!read_motion(setting, key, motions)) {
        reject_key(setting, section);
      }
    }
    if (part.states.empty()) host_.warn("this [Object] has no States, so it shows nothing", at(section.line));
    for (const Motion& motion : motions) {
      if (motion.function != Function::none) part.motions.push_back(to_wayside(motion));
    }
    repeat_shifted_textures(part, states_line);
    const Object first = part.states.empty() ? Object() : load(part.states.front(), states_line);
    items_.emplace_back(LoadedPart{std::move(part), first, at(section.line)});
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
      read_position(setting, sound.position);
    } else if (key == "volume" || key == "pitch" || key == "radius") {
      read_amount(setting, key == "volume" ? sound.volume : key == "pitch" ? sound.pitch : sound.radius);
    } else {
      return false;
    }
    return true;
  }

  void read_looping_sound(const Section& section) {
    PartSound sound;
    Motion follower{Drive::follow_track};
    for (const Setting& setting : section.settings) {
      const std::string key = sdk::to_lower(setting.key);
      if (key == "volumefunction") {
        read_formula(setting, sound.volume_function);
      } else if (key == "pitchfunction") {
        read_formula(setting, sound.pitch_function);
      } else if (key == "trackfollowerfunction") {
        read_formula(setting, follower.function);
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
      const std::string key = sdk::to_lower(setting.key);
      if (key == "filenames") {
        by_state.clear();
        for (const auto name : sdk::split(setting.value, ',')) {
          by_state.push_back(register_file(name, "sound", {}, setting.line));
        }
      } else if (key == "playonshow" || key == "playonhide") {
        read_flag(setting, key == "playonshow" ? sound.on_show : sound.on_hide);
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
  Definition items_;
};

}  // namespace

bool is_still(const LoadedPart& loaded) {
  const wayside::Part& part = loaded.part;
  return part.state_function == Function::none && part.motions.empty() && part.sounds.empty() &&
         part.texture_override.empty() && !loaded.first_state.is(wayside::AnimatedObject::type_name);
}

Definition read_definition(Context& context, std::string_view path, std::string_view folder, std::string_view text) {
  return Reader(context, path, folder).read(text);
}

}  // namespace bve_animated
