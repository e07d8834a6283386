// What all the manifests together say about each parameter's name.
#pragma once

#include <bitset>
#include <map>

#include <wayside/host/plugin_info.hpp>

namespace wayside::host {

/// Past this many, names share bits. That only makes the cache share less, or spares a warning.
using NameSet = std::bitset<256>;

class ParameterNames {
 public:
  void add(const PluginInfo& plugin);

  /// Empty for a name that nobody declares. A dotted name counts as its first part.
  [[nodiscard]] NameSet set_of(std::string_view name) const;
  /// Whether some manifest marks it `inherit`.
  [[nodiscard]] bool is_inherited(std::string_view name) const;
  [[nodiscard]] std::vector<std::string_view> all() const;
  /// Makes absolute, from `folder`, each value whose name is a `path` in every manifest that has it.
  void resolve_paths(Parameters& parameters, std::string_view folder) const;
  /// The value as it is inherited: absolute if some manifest has the name as an inherited `path`, whatever others have.
  [[nodiscard]] Value passed_down(std::string_view name, const Value& value, std::string_view folder) const;

 private:
  struct Facts {
    std::size_t number = 0;
    bool inherited = false;
    bool inherited_path = false;
    bool always_path = true;
  };
  [[nodiscard]] const Facts* find(std::string_view name) const;

  std::map<std::string, Facts, std::less<>> facts_;
};

/// An empty text stands for no file, and stays as it is.
Value resolve_path(const Value& value, std::string_view folder);

}  // namespace wayside::host
