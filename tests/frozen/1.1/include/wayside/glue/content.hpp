// The longer functions of content.hpp. Not part of the API.
#pragma once

#include <wayside/content.hpp>
#include <wayside/glue/linkage.hpp>

namespace wayside {

WAYSIDE_GLUE std::vector<std::string_view> Content::texts(std::string_view name) const {
  std::vector<std::string_view> list;
  for (auto rest = characters(name, WAYSIDE_SCALAR_TEXTS); !rest.empty(); rest.remove_prefix(list.back().size() + 1)) {
    list.push_back(rest.substr(0, rest.find('\0')));
  }
  return list;
}

WAYSIDE_GLUE std::span<const wayside_child> Content::children(std::string_view name) const {
  const auto all = children();
  const auto first =
      std::partition_point(all.begin(), all.end(), [&](const wayside_child& c) { return from_abi(c.name) < name; });
  return {first,
          std::partition_point(first, all.end(), [&](const wayside_child& c) { return from_abi(c.name) == name; })};
}

}  // namespace wayside
