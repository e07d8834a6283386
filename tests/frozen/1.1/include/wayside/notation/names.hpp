// Comparing the names of files, and matching paths with patterns, as the host does. Link Wayside::notation.
#pragma once

#include <string>
#include <string_view>

namespace wayside {

/// A form in which names or paths that differ only in letter case or in Unicode normal form are equal. Its length may
/// differ from the name's. In a name that is not UTF-8, only ASCII letters are folded.
std::string fold_name(std::string_view name);

/// A pattern of paths, such as `**/trees/fir*.csv`. It ignores case, and `\` separates like `/`.
///
/// `?` is one character, `*` is any part of one name, and `**` is any number of whole names. A pattern that starts with
/// `/` must match the whole path, one that starts with `./` or `../` starts from `folder`, and any other matches the
/// path's last names.
class PathPattern {
 public:
  /// `folder` is the absolute folder of the file in which the pattern is written.
  PathPattern(std::string_view pattern, std::string_view folder);

  /// `path` is absolute.
  [[nodiscard]] bool matches(std::string_view path) const;

 private:
  std::string folder_;   // Folded. The path must lie under it.
  std::string pattern_;  // Folded, for the rest of the path.
};

}  // namespace wayside
