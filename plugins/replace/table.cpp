#include "table.hpp"

#include <set>

#include <wayside/notation/paths.hpp>
#include <wayside/notation/toml.hpp>

namespace wayside::replace {

namespace {

/// Empty unless the pattern ends in one plain name.
std::string fixed_name(std::string_view pattern) {
  const std::string_view name = file_name(pattern);
  return name.find_first_of("*?") != std::string_view::npos || name.ends_with('.') ? "" : fold_name(name);
}

}  // namespace

Table::Table(std::string_view text, const std::string& path) {
  const TomlTable top = TomlTable::parse(text, path);
  top.require("format", "1");
  top.check_format(1);
  top.allow_only({"format", "replace"});
  const std::string folder = absolute_path(path, "..");
  for (const TomlTable& rule : top.tables("replace")) {
    rule.allow_only({"match", "with"});
    rule.require("match", R"("**/trees/fir*.csv")");
    rule.require("with", R"("oak.csv")");
    for (const char* key : {"match", "with"}) {
      if (rule.text(key).empty()) rule.reject(key, std::string("'") + key + "' is empty");
    }
    const std::string with = absolute_path(folder, rule.text("with"));
    supplied_.push_back(fold_name(with));
    by_name_.emplace(fixed_name(rule.text("match")), rules_.size());
    rules_.push_back({rule.text("match"), {rule.text("match"), folder_of(path)}, with, rule.location("match")});
  }
  std::sort(supplied_.begin(), supplied_.end());
}

std::vector<const Rule*> Table::rules_for(std::string_view source) const {
  std::vector<const Rule*> matching;
  if (std::binary_search(supplied_.begin(), supplied_.end(), fold_name(source))) return matching;
  for (const std::string& name : std::set{std::string(), fold_name(file_name(source))}) {
    for (auto [each, end] = by_name_.equal_range(name); each != end; ++each) {
      if (const Rule& rule = rules_[each->second]; rule.pattern.matches(source)) matching.push_back(&rule);
    }
  }
  std::ranges::sort(matching);
  return matching;
}

}  // namespace wayside::replace
