// Suggestions for a misspelt name.
#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace wayside {

namespace detail {
/// Insertions, deletions, changes and swaps of neighbours that turn one name into the other, ignoring ASCII case.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) {
    return x == y || ((x ^ y) == 0x20 && (x | 0x20) >= 'a' && (x | 0x20) <= 'z');
  };
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t k = 1; k <= b.size(); ++k) {
      row[k] = (std::min)({last[k] + 1, row[k - 1] + 1, last[k - 1] + (same(a[i - 1], b[k - 1]) ? 0U : 1U)});
      if (i > 1 && k > 1 && same(a[i - 1], b[k - 2]) && same(a[i - 2], b[k - 1])) {
        row[k] = (std::min)(row[k], before[k - 2] + 1);
      }
    }
  }
  return row.back();
}
}  // namespace detail

/// The end of a message about an unknown name: "; did you mean 'x'?" if one of `known` is close, and otherwise the
/// choices.
template <class Range>
std::string suggestion(std::string_view name, const Range& known) {
  std::vector<std::string_view> names(std::begin(known), std::end(known));
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (names.empty()) return "; there are none to choose from";
  std::string_view closest;
  std::size_t least = name.size() / 3 + 2;
  for (const std::string_view each : names) {
    if (const std::size_t distance = detail::edit_distance(name, each); distance < least) {
      least = distance;
      closest = each;
    }
  }
  if (!closest.empty()) return std::string("; did you mean '").append(closest).append("'?");
  std::string choices = "; the choices are ";
  for (const std::string_view each : names) choices.append(each).append(each == names.back() ? "" : ", ");
  return choices;
}

}  // namespace wayside
