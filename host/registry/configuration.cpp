// The user's configuration file, and parameters as the user types them.
#include "registry/configuration.hpp"

#include <wayside/host/file_system.hpp>
#include <wayside/notation/toml.hpp>

#include "content/limit_fields.hpp"
#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "registry/later.hpp"
#include "registry/settings_file.hpp"

namespace wayside {

namespace {

/// These take stack. A level of chaining takes some 10 kB, of a thread's usual 8 MB.
std::int64_t highest(Limit which) {
  if (which == Limit::depth) return 256;
  return which == Limit::formula_nesting || which == Limit::threads ? 1000 : INT64_MAX;
}

Limits read_limits(const TomlTable& table) {
  table.allow_only({"file_bytes", "samples", "vertices", "placements", "depth", "formula_nesting", "calls", "threads",
                    "cache_bytes", "worker_bytes", "worker_seconds"});
  Limits limits;
  for (std::uint32_t index = 0; index < host::limit_fields.size(); ++index) {
    const auto which = static_cast<Limit>(index);
    const auto value = table.integer(to_string(which), which == Limit::threads ? 0 : 1, highest(which));
    if (value) limits.*host::limit_fields[index] = static_cast<std::uint64_t>(*value);
  }
  if (const auto bytes = table.integer("cache_bytes", 0, INT64_MAX))
    limits.cache_bytes = static_cast<std::uint64_t>(*bytes);
  if (const auto bytes = table.integer("worker_bytes", 1, INT64_MAX))
    limits.worker_bytes = static_cast<std::uint64_t>(*bytes);
  limits.worker_seconds = table.number("worker_seconds").value_or(limits.worker_seconds);
  if (!(limits.worker_seconds > 0)) table.reject("worker_seconds", "'worker_seconds' must be above 0");
  return limits;
}

std::string with_home(const std::string& path) {
  const std::string home = platform::home_folder();
  const bool from_home = (path.starts_with("~/") || path.starts_with("~\\")) && !home.empty();
  return from_home ? home + path.substr(1) : path;
}

PluginSettings read_plugin(const TomlTable& table) {
  table.allow_only({"enabled", "priority", "isolate", "parameters"});
  PluginSettings settings{table.boolean("enabled", true)};
  if (const auto priority = table.integer("priority", INT32_MIN, INT32_MAX)) {
    settings.priority = static_cast<std::int32_t>(*priority);
  }
  if (const auto parameters = table.table("parameters")) {
    for (const std::string& name : parameters->keys()) settings.parameters.set(name, *parameters->value(name));
  }
  if (table.has("isolate")) settings.isolate = table.boolean("isolate");
  return settings;
}

}  // namespace

Configuration host::parse_configuration(std::string_view text, const std::string& path) {
  const std::string name = path.empty() ? "the configuration" : path;
  const TomlTable top = TomlTable::parse(text, name);
  top.check_format(host::settings_format);
  // A misspelt setting would silently do nothing, so here an unknown key is an error.
  top.allow_only({"format", "plugin_folders", "fall_through", "isolate", "limits", "plugins", "scope"});

  Configuration configuration;
  const std::string whole_path = host::absolute_path(native_file_system()->working_folder(), name);
  detail::LaterSettings& later = change(configuration.later);
  later.folder = host::parent_of(whole_path);
  for (const std::string& folder : top.texts("plugin_folders")) {
    configuration.plugin_folders.push_back(host::absolute_path(later.folder, with_home(folder)));
  }
  configuration.fall_through = top.boolean("fall_through");
  configuration.isolate = top.boolean("isolate");
  if (const auto limits = top.table("limits")) configuration.limits = read_limits(*limits);
  if (const auto plugins = top.table("plugins")) {
    for (const std::string& id : plugins->keys()) configuration.plugins[id] = read_plugin(*plugins->table(id));
  }
  for (const TomlTable& scope : top.tables("scope")) {
    scope.allow_only({"source", "parameters"});
    scope.require("source", R"("**/my-route.csv")");
    scope.require("parameters", R"({ encoding = "cp932" })");
    if (scope.text("source").empty()) scope.reject("source", "'source' is empty; to match every file, write \"**\"");
    later.scopes.push_back(
        {with_home(scope.text("source")), scope.table("parameters")->parameters(), scope.location("parameters")});
  }
  return configuration;
}

Result<Configuration> Configuration::read(const std::string& path) try {
  return host::parse_configuration(*host::read_settings_file(path), path);
} catch (const Failure& failure) {
  return failure.error();
}

Result<Configuration> Configuration::read_users() {
  const std::string folder = platform::user_configuration_folder();
  const std::string path = folder + "/config.toml";
  // A service's HOME may be /dev/null, and under sudo it may be closed to the user.
  if (folder.empty() || native_file_system()->status(path).type == FileType::missing) return Configuration();
  return read(path);
}

void add_scope(Configuration& configuration, std::string source, Parameters parameters) {
  change(configuration.later).scopes.push_back({std::move(source), std::move(parameters)});
}

Result<Parameters> parse_parameter(std::string_view name, std::string_view text) {
  Parameters as_text{{std::string(name), text}};
  std::optional<TomlTable> line;
  try {
    line = TomlTable::parse(host::concat("value = ", text), {});
    if (line->keys().size() != 1) return as_text;
    Parameters parameters;
    for (const auto& [key, value] : line->parameters()) {
      parameters.set(host::concat(name, key.substr(std::string_view("value").size())), value);
    }
    // TOML would read `3#4.png` as the number 3 and a comment.
    const bool is_bare = text.find_first_of("[{\"'") > text.find('#');
    return is_bare ? as_text : parameters;
  } catch (const Failure& failure) {
    // What is no TOML is text, and so is a date. A list that no parameter can hold is a mistake.
    if (!line || text.find_first_of("[{") != text.find_first_not_of(" \t")) return as_text;
    return Error{Status::invalid, host::concat("parameter '", name, "': ", failure.error().message)};
  }
}

}  // namespace wayside
