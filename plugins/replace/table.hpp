// A table of replacements.
#pragma once

#include <map>

#include <wayside/ihost.hpp>
#include <wayside/notation/names.hpp>

namespace wayside::replace {

struct Rule {
  std::string match;  ///< As it is written.
  PathPattern pattern;
  std::string with;  ///< Resolved.
  Location location;
};

class Table {
 public:
  /// `path` is absolute. Throws Failure, with the line, for a mistake in the table.
  Table(std::string_view text, const std::string& path);

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  /// Those that match, in order. A file that the table itself supplies is never replaced.
  [[nodiscard]] std::vector<const Rule*> rules_for(std::string_view source) const;

 private:
  std::vector<Rule> rules_;
  std::vector<std::string> supplied_;  // Folded, and in order.
  // The rules' numbers, by the folded name that their pattern ends in, or by "" if that may be any. A mod with a rule
  // for each of a route's files would otherwise take time by the square of their number.
  std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace wayside::replace
