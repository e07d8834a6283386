// What a plugin's manifest says. docs/plugins.md gives the file's form.
#pragma once

#include <wayside/host/export.hpp>
#include <wayside/request.hpp>

namespace wayside {

enum class PluginRole { loader, generator, session, exporter, archive };

WAYSIDE_HOST_API std::string_view to_string(PluginRole role);

/// One thing that a plugin offers, such as a loader of one kind.
struct Capability {
  PluginRole role = PluginRole::loader;
  std::string name{};                     ///< Of a generator or session.
  std::vector<std::string> kinds{};       ///< What it gives, or what an exporter takes. Empty for anything.
  std::vector<std::string> extensions{};  ///< In lower case, without the dot.
  std::vector<std::string> magic{};       ///< Bytes that a file may start with.
  std::int32_t priority = 0;              ///< After the user's configuration. The highest is asked first.
  bool explicit_only = false;             ///< Asked only when the caller names the kind or the plugin.
  bool folders = false;                   ///< It may load a folder.
  bool overrides = false;                 ///< Its default probe asks the next loader.

  /// Whether a path ends in one of `extensions`, in any case.
  [[nodiscard]] bool has_extension_of(std::string_view path) const {
    return std::any_of(extensions.begin(), extensions.end(),
                       [&](const std::string& extension) { return has_extension(path, extension); });
  }
};

enum class ParameterType { boolean, integer, number, text, numbers, texts, color, content, path };

WAYSIDE_HOST_API std::string_view to_string(ParameterType type);

/// One parameter, as a manifest declares it.
struct ParameterInfo {
  std::string name{};
  ParameterType type = ParameterType::text;
  std::optional<Value> default_value{};  ///< After the user's configuration.
  bool required = false;
  std::optional<double> min{}, max{};  ///< Inclusive, for each number.
  std::vector<std::string> choices{};  ///< The texts allowed. Empty for any.
  std::uint32_t length = 0;            ///< For numbers: a plain list must have this many. 0 for any.
  std::uint32_t columns = 0;           ///< For numbers: a list of rows of this many. 0 for a plain list.
  std::string kind{};                  ///< For content: the kind that a path is loaded as. Empty for any.
  std::string unit{};
  std::string help{};
  std::vector<PluginRole> roles{};  ///< The roles that take it. Empty for all of the plugin's.
};

/// One plugin, as its manifest and the user's configuration describe it.
struct PluginInfo {
  std::string id{};
  std::string version{};
  std::string description{};
  std::string manifest{};  ///< Its path. Empty for a linked-in plugin.
  std::string library{};   ///< Its path. Empty for a linked-in plugin.
  bool concurrent = false;
  bool enabled = true;
  bool isolated = false;
  std::vector<Capability> capabilities{};
  std::vector<ParameterInfo> parameters{};
  detail::Later later{};
};

/// Whether the plugin's manifest marks that parameter `inherit`.
WAYSIDE_HOST_API bool is_inherited(const PluginInfo& plugin, std::string_view parameter);

}  // namespace wayside
