#include "sounds.hpp"

#include <map>

#include <wayside/sdk/bve_settings.hpp>

#include "sound_purposes.hpp"

namespace bve_train {
namespace {

namespace sdk = wayside::sdk;

std::optional<std::uint32_t> sound_index(std::string_view text) {
  const auto number = sdk::parse_integer(text);
  if (!number || *number < 0 || *number > INT32_MAX) return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

class SoundSet {
 public:
  SoundSet(wayside::v1::IHost& host, std::string folder) : host_(host), folder_(std::move(folder)) {}

  /// Takes the files that have their usual names: for all purposes, or only for the one that is named.
  void find_usual_files(std::string_view only) {
    std::map<std::string, std::string> files;  // By their names in lower case, without the extension.
    const wayside::Listing listing = *host_.list(folder_.empty() ? "." : folder_);
    for (const auto& [name, is_folder] : listing.entries()) {
      if (is_folder || !wayside::has_extension(name, "wav")) continue;
      files.try_emplace(sdk::to_lower(name.substr(0, name.rfind('.'))), name);
    }
    for (const Purpose& purpose : purposes()) {
      if (!purpose.files.empty() && (only.empty() || only == purpose.name)) find_usual_files(purpose, files);
    }
  }

  void read_section(const std::string& path, const sdk::bve::Section& section) {
    const std::string name = sdk::bve::keyword(section.name);
    const auto is_here = [&](const Purpose& purpose) { return !name.empty() && purpose.section == name; };
    if (std::none_of(purposes().begin(), purposes().end(), is_here)) {
      return host_.warn(sdk::quote(section.name) + " is not a section of sound.cfg; it is skipped",
                        {path, section.line});
    }
    for (const sdk::bve::Setting& setting : section.settings) {
      const std::string key = sdk::bve::keyword(setting.key);
      const auto index = sound_index(key);
      const auto purpose = std::find_if(purposes().begin(), purposes().end(), [&](const Purpose& each) {
        const auto keys = sdk::split(each.keys, ',');
        return is_here(each) &&
               (each.is_numbered() ? index.has_value() : std::count(keys.begin(), keys.end(), key) > 0);
      });
      if (purpose == purposes().end()) {
        host_.warn(sdk::quote(setting.text) + ": [" + std::string(section.name) + "] has no such key; line skipped",
                   {path, setting.line});
      } else if (!setting.value.empty()) {
        set(*purpose, index.value_or(purpose->index), setting.value, {path, setting.line});
      }
    }
  }

  [[nodiscard]] wayside::Result<wayside::TrainSounds> seal() const {
    std::vector<wayside::TrainSound> list;
    for (const auto& [key, sound] : sounds_) {
      // A horn with a start or an end sounds for as long as it is held.
      const bool held = key.first == "horn" &&
                        (sounds_.contains({"horn.start", key.second}) || sounds_.contains({"horn.end", key.second}));
      list.emplace_back(sound).loops = sound.loops || held;
    }
    return make_train_sounds(host_, list);
  }

 private:
  void find_usual_files(const Purpose& purpose, const std::map<std::string, std::string>& files) {
    if (purpose.is_numbered()) {
      for (const auto& [stem, name] : files) {
        if (!stem.starts_with(purpose.files)) continue;
        if (const auto index = sound_index(stem.substr(purpose.files.size()))) set(purpose, *index, name, {});
      }
      return;
    }
    for (const std::string_view stem : sdk::split(purpose.files, ',')) {
      const auto file = files.find(std::string(stem));
      if (file != files.end()) return set(purpose, purpose.index, file->second, {});
    }
  }

  void set(const Purpose& purpose, std::uint32_t index, std::string_view file, const wayside::Location& at) {
    const wayside::Reference sound =
        sdk::bve::register_named(host_, {.source = sdk::bve::path_in(host_, folder_, file), .kind = "sound"}, file, at);
    if (!sound) return;
    const auto& [anchor, offset, radius] = purpose.emitter;
    sounds_[{purpose.name, index}] = {std::string(purpose.name), index, sound, purpose.loops, anchor, offset, radius};
  }

  wayside::v1::IHost& host_;
  std::string folder_;
  std::map<std::pair<std::string_view, std::uint32_t>, wayside::TrainSound> sounds_;
};

}  // namespace

wayside::Result<wayside::TrainSounds> load_sounds(wayside::v1::IHost& host, const std::string& folder,
                                                  const std::string& sound_cfg, std::string_view encoding) {
  SoundSet sounds(host, folder);
  sounds.find_usual_files(sound_cfg.empty() ? "" : "safety");
  if (sound_cfg.empty()) return sounds.seal();
  const sdk::TextFile file = *sdk::read_text(host, sound_cfg, {encoding});
  for (const sdk::bve::Section& section : sdk::bve::read_versioned_sections(host, sound_cfg, file.text)) {
    host.check_cancelled().value();
    sounds.read_section(sound_cfg, section);
  }
  return sounds.seal();
}

}  // namespace bve_train
