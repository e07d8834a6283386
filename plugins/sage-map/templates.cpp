// Finding a map's templates and their textures, and guessing those that are missing.
#include "templates.hpp"

#include <wayside/sdk/text.hpp>
#include <wayside/texture.hpp>

namespace wayside::sage {

namespace {

struct Guess {
  std::string_view word;
  Look look;
  double width;
};

// The first whose word is in the name counts.
constexpr std::array<Guess, 28> guesses{{
    {"marking", Look::paint, 10},   {"line", Look::paint, 10},      {"arrow", Look::paint, 10},
    {"word", Look::paint, 10},      {"symbol", Look::paint, 10},    {"caution", Look::paint, 10},
    {"cross", Look::paint, 10},     {"helipad", Look::paint, 20},   {"space", Look::paint, 10},
    {"cover", Look::stain, 10},     {"crack", Look::stain, 20},     {"print", Look::stain, 12},
    {"sidewalk", Look::paving, 10}, {"curb", Look::paving, 8},      {"cobble", Look::paving, 30},
    {"grass", Look::verge, 8},      {"train", Look::rails, 20},     {"trail", Look::earth, 20},
    {"rail", Look::rails, 20},      {"path", Look::earth, 20},      {"dirt", Look::earth, 35},
    {"gravel", Look::earth, 35},    {"sand", Look::earth, 35},      {"mud", Look::earth, 35},
    {"track", Look::earth, 25},     {"fourlane", Look::street, 60}, {"highway", Look::street, 60},
    {"laneold", Look::street, 60},
}};

// The folder of a file and those above it, nearest first, as far as Game/Maps.big/Maps/Name/Name.map needs.
std::vector<std::string> folders_above(std::string_view path) {
  std::vector<std::string> folders;
  for (path = folder_of(path); !path.empty() && folders.size() < 4; path = folder_of(path.substr(0, path.size() - 1))) {
    folders.emplace_back(path);
  }
  return folders;
}

std::optional<std::string> find(v1::IHost& host, const std::string& path, bool folder) {
  const auto entry = host.find(path);
  if (!entry || entry->is_folder() != folder) return std::nullopt;
  return std::string(entry->path());
}

Content find_definitions(v1::IHost& host, const Request& request) {
  std::vector<std::string> paths{"Roads.ini", "Roads.xml"};
  for (const std::string& folder : folders_above(request.source)) {
    for (const char* place :
         {"Data/INI/Roads.ini", "Data/Roads.xml", "INIZH.big/Data/INI/Roads.ini", "INI.big/Data/INI/Roads.ini"}) {
      paths.push_back(folder + place);
    }
  }
  for (const std::string& path : paths) {
    const auto found = find(host, path, false);
    if (!found) continue;
    const auto file = host.load({.source = *found, .kind = std::string(templates_kind), .hints = true});
    if (file) return *file;
    host.check_cancelled().value();
    host.warn(file.error().message + "; these road templates are not used", {*found, file.error().location.line});
  }
  return {};
}

std::vector<std::string> texture_folders(v1::IHost& host, const Request& request, std::string_view definitions) {
  std::vector<std::string> folders;
  const auto add = [&](const std::string& path) {
    const auto found = find(host, path, true);
    if (found && std::find(folders.begin(), folders.end(), *found) == folders.end()) folders.push_back(*found);
    return found.has_value();
  };
  for (const std::string& folder : request.parameters.texts("textures")) {
    if (!add(folder)) host.warn("the textures folder " + sdk::quote(folder) + " does not exist");
  }
  for (const std::string_view file : {std::string_view(request.source), definitions}) {
    const auto above = folders_above(file);
    if (!above.empty()) add(above.front());
    for (const std::string& folder : above) {
      for (const char* place : {"Art/Textures", "TexturesZH.big/Art/Textures", "Textures.big/Art/Textures"}) {
        add(folder + place);
      }
    }
  }
  return folders;
}

// Definitions name a .tga, or no extension at all, but the games ship and prefer a .dds.
Reference find_texture(v1::IHost& host, std::span<const std::string> folders, std::string_view name) {
  const std::string stem(name.substr(0, name.rfind('.')));
  for (const std::string& folder : folders) {
    for (const std::string& file : {stem + ".dds", std::string(name), stem + ".tga"}) {
      if (const auto found = find(host, std::string(folder).append("/").append(file), false)) {
        return *host.register_content<Texture>({.source = *found});
      }
    }
  }
  return {};
}

// Another plugin may have made the record, and the host has no rules for its type.
void check_definitions(const Content& file) {
  const auto fits = [&](std::string_view array, std::size_t count, double most) {
    const auto values = file.array<double>(array);
    return values.size() == count &&
           std::all_of(values.begin(), values.end(), [&](double value) { return value > 0 && value <= most; });
  };
  const std::size_t roads = file.texts("road.name").size();
  if (!file.is(templates_kind) || file.texts("road.texture").size() != roads ||
      !fits("road.width", roads, widest_road) || !fits("road.width_in_texture", roads, widest_share) ||
      !fits("bridge.scale", file.texts("bridge.name").size(), largest_bridge_scale)) {
    throw Failure({Status::invalid, "'templates' is not a valid record of road templates"});
  }
}

}  // namespace

std::size_t end_of_word(std::string_view name, std::string_view word) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  for (std::size_t at = name.size(); at-- > 0;) {
    const bool starts_word = at == 0 || !is_small(name[at]) || !is_small(sdk::to_lower(name[at - 1]));
    if (starts_word && sdk::starts_ignoring_case(name.substr(at), word)) return at + word.size();
  }
  return 0;
}

Template guess_template(std::string name) {
  Template road{std::move(name)};
  for (const Guess& guess : guesses) {
    if (end_of_word(road.name, guess.word) == 0) continue;
    road.look = guess.look;
    road.width = guess.width;
    break;
  }
  return road;
}

TemplateSet::TemplateSet(v1::IHost& host, const Request& request)
    : host_(host), request_(request), file_(request.parameters.content("templates")) {
  if (!file_) file_ = find_definitions(host, request);
  if (file_) check_definitions(file_);
  const auto bridges = file_.texts("bridge.name");
  const auto scales = file_.array<double>("bridge.scale");
  for (std::size_t i = 0; i < bridges.size(); ++i) bridge_scales_.emplace(bridges[i], scales[i]);
}

std::vector<Template> TemplateSet::roads(std::span<const std::string> names) const {
  const auto defined = file_.texts("road.name");
  const auto textures = file_.texts("road.texture");
  std::map<std::string_view, std::size_t> exact;
  std::map<std::string, std::string_view> spellings;
  for (std::size_t i = 0; i < defined.size(); ++i) {
    exact.emplace(defined[i], i);
    spellings.emplace(sdk::to_lower(defined[i]), defined[i]);
  }
  const auto folders = file_ ? texture_folders(host_, request_, source()) : std::vector<std::string>();

  std::vector<Template> list;
  for (const std::string& name : names) {
    host_.check_cancelled().value();
    Template& road = list.emplace_back(guess_template(name));
    if (const auto found = exact.find(name); found != exact.end()) {
      const std::size_t i = found->second;
      road.position = i;
      road.width = file_.array<double>("road.width")[i];
      road.share = file_.array<double>("road.width_in_texture")[i];
      if (road.look == Look::street && road.share > widest_road_share) road.look = Look::paint;
      if (!textures[i].empty()) road.texture = find_texture(host_, folders, textures[i]);
    } else if (const auto alike = spellings.find(sdk::to_lower(name)); alike != spellings.end()) {
      road.other_spelling = alike->second;
    }
  }
  return list;
}

std::optional<double> TemplateSet::bridge_scale(std::string_view name) const {
  const auto found = bridge_scales_.find(name);
  return found != bridge_scales_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace wayside::sage
