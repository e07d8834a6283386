#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include <utf8proc.h>

#include <wayside/notation/names.hpp>

namespace wayside {

namespace {

using Names = std::vector<std::string_view>;

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

void append_folded(std::string& folded, std::string_view name) {
  if (!is_ascii(name)) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &mapped, options);
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    if (size >= 0) return void(folded.append(reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)));
  }
  for (const char c : name) folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

Names names_in(std::string_view path) {
  Names names;
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find_first_of("/\\"));
    if (!name.empty() && name != ".") names.push_back(name);
    path.remove_prefix(std::min(path.size(), name.size() + 1));
  }
  return names;
}

Names characters_in(std::string_view name) {
  Names characters;
  while (!name.empty()) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &code);
    characters.push_back(name.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1));
    name.remove_prefix(characters.back().size());
  }
  return characters;
}

/// On a mismatch only the last wildcard takes one more item, so the time is at most the product of the two lengths.
bool match_items(const Names& pattern, const Names& items, std::string_view wildcard,
                 bool (*fits)(std::string_view, std::string_view)) {
  std::size_t next = 0;
  std::size_t after_wildcard = 0;
  std::size_t wildcard_end = 0;
  for (std::size_t item = 0; item < items.size();) {
    if (next < pattern.size() && pattern[next] == wildcard) {
      after_wildcard = ++next;
      wildcard_end = item;
    } else if (next < pattern.size() && fits(pattern[next], items[item])) {
      ++next, ++item;
    } else if (after_wildcard > 0) {
      next = after_wildcard;
      item = ++wildcard_end;
    } else {
      return false;
    }
  }
  while (next < pattern.size() && pattern[next] == wildcard) ++next;
  return next == pattern.size();
}

bool match_name(std::string_view pattern, std::string_view name) {
  if (pattern.find_first_of("*?") == std::string_view::npos) return pattern == name;
  return match_items(characters_in(pattern), characters_in(name), "*",
                     [](std::string_view wanted, std::string_view found) { return wanted == "?" || wanted == found; });
}

}  // namespace

std::string fold_name(std::string_view name) {
  std::string folded;
  folded.reserve(name.size());
  // Name by name, so that one which is not UTF-8 does not change how the others are folded.
  while (!name.empty()) {
    const std::string_view first = name.substr(0, name.find('/', 1));
    append_folded(folded, first);
    name.remove_prefix(first.size());
  }
  return folded;
}

PathPattern::PathPattern(std::string_view pattern, std::string_view folder) {
  const std::string_view first = pattern.substr(0, pattern.find_first_of("/\\"));
  Names base = first == "." || first == ".." ? names_in(folder) : Names();
  Names names = first.empty() || first == "." || first == ".." ? Names() : Names{"**"};
  for (const std::string_view name : names_in(pattern)) {
    if (name != "..") {
      names.push_back(name);
    } else if (names.empty() && !base.empty()) {
      base.pop_back();
    } else if (!names.empty() && names.back() != "**") {
      names.pop_back();
    }
  }
  if (pattern.ends_with('/') || pattern.ends_with('\\')) names.emplace_back("**");
  for (const std::string_view name : names) pattern_.append("/").append(fold_name(name));
  for (const std::string_view name : base) folder_.append("/").append(fold_name(name));
}

bool PathPattern::matches(std::string_view path) const {
  // A drive or a server counts as the first name.
  while (path.starts_with('/')) path.remove_prefix(1);
  const std::string folded = (path.empty() ? "" : '/' + fold_name(path)) + '/';
  return folded.starts_with(folder_ + '/') &&
         match_items(names_in(pattern_), names_in(std::string_view(folded).substr(folder_.size())), "**", match_name);
}

}  // namespace wayside
