#include "tube_recipe.hpp"

#include <wayside/notation/paths.hpp>

namespace wayside::viewer {
namespace {

std::string toml_of(std::string_view text) { return to_string(Value(text)); }

std::string toml_lines(const Parameters& parameters) {
  std::string text;
  for (const auto& [name, value] : parameters) {
    if (value.get<Content>() != nullptr)
      throw Failure(failed("a parameter that holds content cannot be saved in a recipe"));
    const bool bare = !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    text.append(bare ? name : toml_of(name)).append(" = ").append(to_string(value)).push_back('\n');
  }
  return text;
}

/// For tubes of one style.
std::string step_for(std::span<const LaidTube> tubes) {
  Numbers links{{}, 4};
  Numbers airlocks{{}, 3};
  Numbers heights;
  for (const LaidTube& tube : tubes) {
    for (const TubeEnd& end : {tube.start, tube.goal}) {
      links.values.insert(links.values.end(), {1.0 * end.cell.column, 1.0 * end.cell.row});
      if (!end.facing) continue;
      airlocks.values.insert(airlocks.values.end(), {1.0 * end.cell.column, 1.0 * end.cell.row, *end.facing});
      heights.values.push_back(end.height);
    }
  }
  Parameters parameters = tubes.front().style.parameters();
  parameters.set("avoid_tubes", true).set("links", links);
  if (airlocks.rows() > 0) parameters.set("airlocks", airlocks).set("airlock_heights", heights);
  return "\n[[step]]\ngenerate = \"tube\"\n[step.parameters]\nterrain = { step = \"base\", layer = \"terrain\" }\n" +
         toml_lines(parameters);
}

/// A path of `-p` starts from the working folder, but one in a recipe from the recipe's.
Request with_absolute_paths(const Host& host, Request request) {
  const std::string here = native_file_system()->working_folder();
  for (const PluginInfo& plugin : host.plugins()) {
    for (const ParameterInfo& declared : plugin.parameters) {
      const Value* value = declared.type == ParameterType::path ? request.parameters.find(declared.name) : nullptr;
      const auto* path = value != nullptr ? value->get<std::string>() : nullptr;
      if (path != nullptr && !path->empty()) request.parameters.set(declared.name, absolute_path(here, *path));
    }
  }
  return request;
}

}  // namespace

std::string tube_recipe(const Request& base, std::span<const LaidTube> tubes) {
  std::string text = "format = 1\n\n[[step]]\nname = \"base\"\nload = " + toml_of(file_name(base.source)) + "\n";
  if (!base.kind.empty()) text += "as = " + toml_of(base.kind) + "\n";
  if (!base.plugin.empty()) text += "plugin = " + toml_of(base.plugin) + "\n";
  if (!base.parameters.empty()) text += "[step.parameters]\n" + toml_lines(base.parameters);
  while (!tubes.empty()) {
    std::size_t alike = 1;
    while (alike < tubes.size() && tubes[alike].style.parameters() == tubes.front().style.parameters()) ++alike;
    text += step_for(tubes.first(alike));
    tubes = tubes.subspan(alike);
  }
  return text;
}

std::string RecipeFile::save(Host& host, std::span<const LaidTube> tubes) {
  const auto status = [&] { return native_file_system()->status(path_); };
  if (path_.empty() || status() != written_) {
    const std::string_view name = file_name(base_.source);
    const std::string stem = std::string(folder_of(base_.source)).append(name.substr(0, name.rfind('.'))) + ".tubes";
    path_ = stem + ".toml";
    for (int number = 2; status().type != FileType::missing; ++number) {
      path_ = stem + "-" + std::to_string(number) + ".toml";
    }
  }
  host.write(path_, *make_bytes(host, tube_recipe(with_absolute_paths(host, base_), tubes))).value();
  written_ = status();
  return std::string(file_name(path_));
}

}  // namespace wayside::viewer
