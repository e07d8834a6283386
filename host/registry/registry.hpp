// The plugins of one epoch, in the order in which they are asked. It never changes once made.
#pragma once

#include <unordered_map>

#include <wayside/notation/names.hpp>

#include "content/type_table.hpp"
#include "registry/manifest.hpp"
#include "registry/parameter_names.hpp"
#include "registry/plugin.hpp"

namespace wayside::host {

/// One capability of one enabled plugin.
struct Candidate {
  std::shared_ptr<Plugin> plugin;
  const Capability* capability = nullptr;
  /// What a request's `kind` must be: a loader's kind, or a generator's or session's name.
  std::string_view key;
  /// Whether a request without parameters gets just `defaults`, with nothing to check or load.
  bool has_plain_defaults = false;
  Content defaults;
  std::size_t number = 0;      ///< Its plugin's place in the registry.
  NameSet declared;            ///< Its parameters.
  NameSet inherits;            ///< Those of them that some manifest marks `inherit`.
  Texts configured_inherited;  ///< Those of the latter that the user's configuration sets for this plugin.
  Texts awaited;               ///< Those of the latter that it requires. It is asked only if they have a value.

  [[nodiscard]] const std::string& id() const { return plugin->info().id; }
  [[nodiscard]] std::int32_t priority() const { return capability->priority; }
};

class Registry {
 public:
  /// The configuration's paths start from its file's folder, or else from `working_folder`.
  Registry(std::uint64_t epoch, const HostOptions& options, Configuration configuration,
           std::string_view working_folder, const std::shared_ptr<Libraries>& libraries,
           std::vector<Diagnostic> problems);
  /// The same epoch, but the plugins of those numbers will open their libraries anew.
  Registry(const Registry& before, const std::vector<std::size_t>& rebuilt);

  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  [[nodiscard]] const Configuration& configuration() const { return configuration_; }
  [[nodiscard]] const Limits& limits() const { return configuration_.limits; }
  [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }
  /// Disabled ones too, in order of id.
  [[nodiscard]] const std::vector<std::shared_ptr<Plugin>>& plugins() const { return plugins_; }
  [[nodiscard]] const Manifests& manifests() const { return manifests_; }
  [[nodiscard]] const Plugin* find(std::string_view id) const;
  [[nodiscard]] std::vector<std::string_view> ids() const;
  [[nodiscard]] const ParameterNames& names() const { return names_; }
  /// What the enabled plugins declare.
  [[nodiscard]] const TypeTable& types() const { return types_; }
  /// What the configuration's scopes give a source.
  [[nodiscard]] Parameters scoped_parameters(std::string_view path) const;
  /// Those with that key or with any_kind, or all for an empty one. By falling priority, then by id.
  [[nodiscard]] std::span<const Candidate> candidates(PluginRole role, std::string_view key) const;

 private:
  void apply(const PluginSettings& settings, PluginInfo& info, std::string_view folder);
  /// Whether some plugin could take this value from a scope.
  [[nodiscard]] Result<void> check_scoped(const std::string& name, const Value& value) const;
  void add_scopes(std::string_view folder);
  void add_candidates(std::size_t number);
  void rank();

  std::uint64_t epoch_;
  Configuration configuration_;
  std::vector<Diagnostic> problems_;
  Manifests manifests_;
  std::vector<std::shared_ptr<Plugin>> plugins_;
  ParameterNames names_;
  TypeTable types_;
  std::vector<std::pair<PathPattern, Parameters>> scopes_;
  std::array<std::vector<Candidate>, 5> candidates_;
  std::array<std::unordered_map<std::string_view, std::vector<Candidate>>, 5> by_key_;
};

/// What a request's `kind` must be for this capability. Empty for an exporter or an archive.
std::string_view key_of(const Capability& capability);

}  // namespace wayside::host
