// What a user can set: priorities, parameters and limits. docs/configuration.md gives the file's form.
#pragma once

#include <map>

#include <wayside/host/export.hpp>
#include <wayside/parameters.hpp>

namespace wayside {

/// The sizes beyond which a request fails, and the resources that the host may use.
struct Limits {
  std::uint64_t file_bytes = 1ULL << 30U;    ///< A file, or its unpacked form.
  std::uint64_t samples = 1ULL << 28U;       ///< Pixels, sound samples or heights in one piece of content.
  std::uint64_t vertices = 50'000'000;       ///< In one object.
  std::uint64_t placements = 10'000'000;     ///< In one result, and in one traversal.
  std::uint64_t depth = 64;                  ///< Levels of chaining or including.
  std::uint64_t formula_nesting = 256;       ///< Levels of brackets in a formula.
  std::uint64_t calls = 1'000'000;           ///< Chained requests under one top-level request.
  std::uint64_t threads = 0;                 ///< Threads that one call should keep busy. 0 is one for each core.
  std::uint64_t cache_bytes = 1ULL << 29U;   ///< Content kept for later requests.
  std::uint64_t worker_bytes = 1ULL << 32U;  ///< Resident memory of an isolated plugin's process.
  double worker_seconds = 120;  ///< An isolated plugin's own time in one call, without that of the calls that it makes.
};

/// What a user has set for one plugin.
struct PluginSettings {
  bool enabled = true;
  std::optional<std::int32_t> priority{};  ///< In place of the manifest's, for all its capabilities.
  Parameters parameters{};                 ///< In place of the manifest's defaults.
  std::optional<bool> isolate{};           ///< In place of Configuration::isolate.
};

/// All of a user's settings, as in config.toml.
struct WAYSIDE_HOST_API Configuration {
  std::vector<std::string> plugin_folders{};
  /// When a plugin fails, warn and ask the next one. Off, a broken override cannot silently give other content.
  bool fall_through = false;
  /// Run each plugin in a worker process, so that its crash or hang fails one request. Not for linked-in plugins.
  bool isolate = false;
  Limits limits{};
  std::map<std::string, PluginSettings, std::less<>> plugins{};  ///< By id.
  detail::Later later{};

  static Result<Configuration> read(const std::string& path);
  /// Reads wayside/config.toml in the user's XDG configuration folder. With no such file, gives the defaults.
  static Result<Configuration> read_users();
};

/// As a `[[scope]]` of the file: parameters for each source that matches a pattern such as `**/a.csv`, and the
/// inherited ones also for all that is loaded under it. Of two scopes that match, the later wins.
WAYSIDE_HOST_API void add_scope(Configuration& configuration, std::string source, Parameters parameters);

/// A parameter as typed on a command line: TOML where it parses as a value, and otherwise a string. An inline table
/// gives dotted keys, except that its `source` is the value of `name` itself.
WAYSIDE_HOST_API Result<Parameters> parse_parameter(std::string_view name, std::string_view text);

/// A value as TOML would spell it.
WAYSIDE_HOST_API std::string to_string(const Value& value);

}  // namespace wayside
