// The user's configuration file, and parameters as the user types them.
#include <wayside/host/configuration.hpp>
#include <wayside/host/file_system.hpp>

#include "files/path.hpp"
#include "limit_fields.hpp"
#include "message.hpp"
#include "registry/discovery.hpp"
#include "registry/toml_table.hpp"

namespace wayside {

namespace {

using host::TomlTable;

/// These take stack. A level of chaining takes some 10 kB, of a thread's usual 8 MB.
std::int64_t highest(Limit which) {
  if (which == Limit::depth) return 256;
  return which == Limit::formula_nesting || which == Limit::threads ? 1000 : INT64_MAX;
}

/// A misspelt setting would silently do nothing, so here an unknown key is an error.
void allow(const TomlTable& table, std::initializer_list<std::string_view> keys) {
  for (const Diagnostic& unknown : table.unknown_keys(keys)) {
    throw Failure({Status::invalid, unknown.message, unknown.location});
  }
}

Limits read_limits(const TomlTable& table) {
  allow(table, {"file_bytes", "samples", "vertices", "placements", "depth", "formula_nesting", "calls", "threads",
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

PluginSettings read_plugin(const TomlTable& table) {
  allow(table, {"enabled", "priority", "isolate", "parameters"});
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

Result<Configuration> Configuration::read(const std::string& path) try {
  const toml::table parsed = host::parse_toml(*host::read_settings_file(path), path);
  const TomlTable top(parsed, path);
  top.check_format(false);
  allow(top, {"format", "plugin_folders", "fall_through", "isolate", "limits", "plugins"});

  Configuration configuration;
  const std::string whole_path = host::absolute_path(native_file_system()->working_folder(), path);
  for (const std::string& folder : top.texts("plugin_folders")) {
    const std::string home = host::environment("HOME");
    configuration.plugin_folders.push_back(folder.starts_with("~/") && !home.empty()
                                               ? host::absolute_path("/", home + folder.substr(1))
                                               : host::absolute_path(host::parent_of(whole_path), folder));
  }
  configuration.fall_through = top.boolean("fall_through");
  configuration.isolate = top.boolean("isolate");
  if (const auto limits = top.table("limits")) configuration.limits = read_limits(*limits);
  if (const auto plugins = top.table("plugins")) {
    for (const std::string& id : plugins->keys()) configuration.plugins[id] = read_plugin(*plugins->table(id));
  }
  return configuration;
} catch (const Failure& failure) {
  return failure.error();
}

Result<Configuration> Configuration::read_users() {
  const std::string folder = host::xdg_folder("XDG_CONFIG_HOME", ".config");
  const std::string path = folder + "/wayside/config.toml";
  // A service's HOME may be /dev/null, and under sudo it may be closed to the user.
  if (folder.empty() || native_file_system()->status(path).type == FileType::missing) return Configuration();
  return read(path);
}

Result<Parameters> parse_parameter(std::string_view name, std::string_view text) {
  const std::string no_file;
  toml::table parsed;
  try {
    parsed = host::parse_toml(host::concat("value = ", text), no_file);
  } catch (const Failure&) {
    parsed.clear();
  }
  const toml::node* node = parsed.get("value");
  // TOML would read `3#4.png` as the number 3 and a comment.
  const bool plain = node != nullptr && (node->is_number() || node->is_boolean());
  if (node == nullptr || parsed.size() != 1 || node->is_date() || node->is_time() || node->is_date_time() ||
      (plain && text.find('#') != std::string_view::npos)) {
    return Parameters{{std::string(name), text}};
  }
  try {
    Parameters parameters;
    TomlTable(parsed, no_file).add_to(parameters, "value", std::string(name));
    return parameters;
  } catch (const Failure& failure) {
    return Error{Status::invalid, host::concat("parameter '", name, "': ", failure.error().message)};
  }
}

}  // namespace wayside
