// What a loader, generator, session, exporter or archive plugin is asked for.
#pragma once

#include <wayside/parameters.hpp>

namespace wayside {

/// Fill in what the role needs: `{.source = "hut.b3d"}`, `{.kind = "roads", .parameters = {{"seed", 7}}}`.
struct Request {
  /// A file or folder to load, or the name of `input`. For an exporter, the output's name, whose extension picks it.
  std::string source{};
  /// The kind of content to load, or empty to let all kinds compete. For a generator or session, its name.
  std::string kind{};
  Parameters parameters{};
  /// The only plugin to ask. Empty for any.
  std::string plugin{};
  /// Bytes to load in place of a file, or the content to export.
  Content input{};
  /// Set by the host when nobody named the kind. A probe then takes only what is plainly of `kind`.
  bool guessing = false;
  /// The parameters are hints, so a name that no candidate declares is no error.
  bool hints = false;
};

/// The last part of a path.
inline std::string_view file_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/// A path without its last part, and with the separator before that: ready for a name to be appended.
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.find_last_of("/\\") + 1); }

/// Whether a path ends in a dot and `extension`, which is given in lower case, in any case.
inline bool has_extension(std::string_view path, std::string_view extension) {
  if (path.size() <= extension.size() || path[path.size() - extension.size() - 1] != '.') return false;
  return std::equal(extension.rbegin(), extension.rend(), path.rbegin(),
                    [](char want, char got) { return want == (got >= 'A' && got <= 'Z' ? got - 'A' + 'a' : got); });
}

}  // namespace wayside
