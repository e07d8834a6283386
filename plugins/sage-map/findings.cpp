#include "findings.hpp"

#include <charconv>

#include <wayside/notation/codes.hpp>

#include "drape.hpp"

namespace wayside::sage {

namespace {

constexpr std::size_t most_of_one_code = 10'000;
constexpr std::size_t most_places_named = 4;

std::string code_name(Code code) {
  constexpr auto names =
      std::to_array<std::string_view>({"bad_position", "over_limit", "many_arms", "zero_length", "unknown_template",
                                       "near_miss", "duplicate", "stray_point", "unnamed", "changed_corner", "mitre"});
  static_assert(names.size() == static_cast<std::size_t>(Code::mitre) + 1);
  return std::string(names[static_cast<std::size_t>(code)]);
}

using Group = std::vector<const Findings::Entry*>;

std::string placed_message(const Findings::Entry& entry) {
  return "at " + coordinates(entry.at) + ": " + entry.message;
}

std::string group_message(const Group& group) {
  if (group.size() == 1) return placed_message(*group.front());
  std::string text = std::to_string(group.size()) + " times, first " + placed_message(*group.front()) + "; also at ";
  const std::size_t named = std::min(group.size(), most_places_named);
  for (std::size_t i = 1; i < named; ++i) text.append(i > 1 ? ", " : "").append(coordinates(group[i]->at));
  return named == group.size() ? text : text + " and " + std::to_string(group.size() - named) + " more";
}

// Within one severity and code, roads come before what is painted on them.
std::vector<Group> ranked_groups(std::span<const Findings::Entry> entries) {
  std::map<std::tuple<Severity, Code, std::string_view>, Group> by_key;
  for (const Findings::Entry& entry : entries) by_key[{entry.severity, entry.code, entry.subject}].push_back(&entry);
  std::multimap<std::tuple<Severity, Code, bool>, Group> by_rank;
  for (auto& [key, group] : by_key) {
    const Findings::Entry& first = *group.front();
    by_rank.emplace(std::tuple(first.severity, first.code, guess_template(first.subject).look >= Look::stain),
                    std::move(group));
  }
  std::vector<Group> groups;
  groups.reserve(by_rank.size());
  for (auto& [rank, group] : by_rank) groups.push_back(std::move(group));
  return groups;
}

}  // namespace

std::string decimal(double value, int digits) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), &text.back(), value + 0.0, std::chars_format::general, digits).ptr};
}

std::string coordinates(Vec2d at) { return "(" + decimal(at.x) + ", " + decimal(at.y) + ")"; }

void Findings::add(Entry entry) {
  if (++counts_[entry.code] <= most_of_one_code) entries_.push_back(std::move(entry));
}

std::vector<RoadFinding> Findings::report(v1::IHost& host, const Heightfield& terrain, bool grouped) const {
  const auto say = [&](Severity severity, Code code, const std::string& message) {
    host.report({severity, with_code(message, code_name(code))});
  };
  for (const auto& [code, count] : counts_) {
    if (count <= most_of_one_code) continue;
    say(Severity::warning, code,
        "only the first " + std::to_string(most_of_one_code) + " of the " + std::to_string(count) + " '" +
            code_name(code) + "' findings are listed");
  }
  std::vector<RoadFinding> list;
  for (const Group& group : ranked_groups(entries_)) {
    if (grouped) say(group.front()->severity, group.front()->code, group_message(group));
    for (const Entry* entry : group) {
      const Vec3d position{entry->at.x, ground_height(terrain, entry->at), 0 - entry->at.y};
      list.push_back({code_name(entry->code), entry->severity, position, placed_message(*entry)});
      if (!grouped) say(entry->severity, entry->code, list.back().message);
    }
  }
  return list;
}

}  // namespace wayside::sage
