// The [types] of a manifest.
#pragma once

#include <wayside/types.hpp>

namespace wayside {
class TomlTable;
}

namespace wayside::host {

/// One type as a manifest has it.
struct WrittenType {
  /// A key that names another array or child, which may be one of a base type from another manifest.
  struct Mention {
    std::string key;
    std::string name;
    bool needs_points = false;
    Location location;
  };

  TypeDeclaration declaration;
  Location location;
  std::vector<Mention> mentions;
};

/// Throws Failure at the line of a mistake. An unknown key is only a warning, added to `problems`.
std::vector<WrittenType> read_types(const TomlTable& manifest, bool built_in, std::vector<Diagnostic>& problems);

}  // namespace wayside::host
