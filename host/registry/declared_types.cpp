#include "registry/declared_types.hpp"

#include <wayside/spelling.hpp>

#include "content/hash.hpp"
#include "content/validator.hpp"
#include "platform/message.hpp"
#include "registry/later.hpp"

namespace wayside::host {

namespace {

using Levels = std::vector<TypeDeclaration>;

/// The first plugin to declare each type.
using Declarers = std::map<std::string_view, std::pair<const PluginInfo*, const WrittenType*>>;

[[noreturn]] void reject_type(const Location& location, std::string message) {
  throw Failure({Status::invalid, std::move(message), location});
}

/// The declaration of an array or a child, or an empty handle.
Content part_named(const Levels& levels, std::string_view name) {
  for (const TypeDeclaration& level : levels) {
    for (const wayside_child& each : level.children()) {
      if (Content part = Content::share(each.content); part.text("name") == name) return part;
    }
  }
  return {};
}

std::vector<std::string_view> part_names(const Levels& levels) {
  std::vector<std::string_view> names;
  for (const TypeDeclaration& level : levels) {
    for (const wayside_child& each : level.children()) names.push_back(Content::share(each.content).text("name"));
  }
  return names;
}

bool holds_points(const ArrayDeclaration& array) {
  return std::any_of(array.fields().begin(), array.fields().end(), [](const SpatialField& field) {
    return field.meaning == Spatial::point || field.meaning == Spatial::plan_point ||
           field.meaning == Spatial::transform;
  });
}

void check_mention(const WrittenType::Mention& mention, const Levels& levels, bool all_declared) {
  const ArrayDeclaration target(part_named(levels, mention.name));
  if (!target && !all_declared) return;
  if (!target && mention.name != "placed.link") {
    reject_type(mention.location, concat("'", mention.key, "' names '", mention.name, "', which the type does not have",
                                         suggestion(mention.name, part_names(levels))));
  }
  if (!mention.needs_points || holds_points(target)) return;
  const auto through = target.indexes();
  if (mention.key == "ranges" && through.size() == 1 &&
      holds_points(ArrayDeclaration(part_named(levels, through.front())))) {
    return;
  }
  reject_type(mention.location,
              concat("a line goes through points, but '", mention.name, R"(' does not have space = "point")"));
}

void check_fit(const WrittenType& written, const TypeTable& table) {
  const std::string_view name = written.declaration.name();
  const Levels levels = levels_of(table, name);
  const Levels bases(levels.begin(), levels.end() - 1);
  for (const std::string_view part : part_names({written.declaration})) {
    if (!part_named(bases, part)) continue;
    reject_type(written.location, concat("'", name, "' has '", part,
                                         "' from the type that it extends; a subtype declares only what it adds"));
  }
  // The arrays of a mesh are known only to its rules, and those of a plugin that is not installed to nobody.
  const bool all_declared = std::ssize(bases) == std::count(name.begin(), name.end(), '/');
  for (const WrittenType::Mention& mention : written.mentions) check_mention(mention, levels, all_declared);
}

void check_claim(const WrittenType& written, const Declarers& declarers) {
  const std::string_view name = written.declaration.name();
  const auto [plugin, first] = declarers.at(name);
  if (same_value(first->declaration, written.declaration)) return;
  const auto differs = [&](std::string_view part) {
    return !same_value(part_named({first->declaration}, part), part_named({written.declaration}, part));
  };
  const auto parts = part_names({first->declaration, written.declaration});
  const auto part = std::find_if(parts.begin(), parts.end(), differs);
  reject_type(written.location, concat("the plugin '", plugin->id, "' declares the type '", name, "' differently (",
                                       first->location.file, ":", first->location.line, "): they disagree on ",
                                       part != parts.end() ? concat("'", *part, "'") : "'grid' or 'order'",
                                       "; make the two alike, rename one type, or disable one plugin"));
}

/// Runs `check` on each type of each enabled plugin, and disables the first plugin for which it throws.
template <class Check>
bool all_pass(std::vector<FoundPlugin>& plugins, std::vector<Diagnostic>& problems, Check check) {
  for (FoundPlugin& found : plugins) {
    try {
      for (const WrittenType& written : settings_in(found.info.later).types) {
        if (found.info.enabled) check(found.info, written);
      }
    } catch (const Failure& failure) {
      found.info.enabled = false;
      problems.push_back(failure.error().diagnostic());
      problems.back().message += concat(" (the plugin '", found.info.id, "' is left out)");
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<TypeDeclaration> levels_of(const TypeTable& plugins, std::string_view type) {
  // This spares most starts of a host from reading the built-in declarations.
  Levels levels = is_hosts_type(type.substr(0, type.find('/'))) ? built_in_types().of(type) : Levels();
  for (TypeDeclaration& level : plugins.of(type)) levels.push_back(std::move(level));
  return levels;
}

void check_own_types(std::span<const WrittenType> types) {
  TypeTable own;
  for (const WrittenType& written : types) {
    if (const std::string_view name = written.declaration.name(); is_hosts_type(name)) {
      reject_type(written.location, concat("'", name, "' is one of Wayside's own types; to add to it, declare a ",
                                           "subtype such as [types.\"", name, "/mine\"]"));
    }
    own.add(written.declaration);
  }
  for (const WrittenType& written : types) check_fit(written, own);
}

TypeTable gather_types(std::vector<FoundPlugin>& plugins, std::vector<Diagnostic>& problems) {
  // A plugin that is left out takes its types with it, so the rest are looked at again.
  while (true) {
    TypeTable table;
    Declarers declarers;
    const auto claim = [&](const PluginInfo& plugin, const WrittenType& written) {
      declarers.try_emplace(written.declaration.name(), &plugin, &written);
      check_claim(written, declarers);
      table.add(written.declaration);
    };
    const auto fit = [&](const PluginInfo& /*plugin*/, const WrittenType& written) { check_fit(written, table); };
    if (all_pass(plugins, problems, claim) && all_pass(plugins, problems, fit)) return table;
  }
}

}  // namespace wayside::host
