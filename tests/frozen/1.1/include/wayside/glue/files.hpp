// The longer functions of files.hpp. Not part of the API.
#pragma once

#include <wayside/files.hpp>
#include <wayside/glue/linkage.hpp>

namespace wayside {

WAYSIDE_GLUE std::vector<ListedName> Listing::entries() const {
  const auto folders = array<bool>("folders");
  std::vector<ListedName> list;
  for (const std::string_view name : texts("names")) {
    list.push_back({name, list.size() < folders.size() && folders[list.size()]});
  }
  return list;
}

}  // namespace wayside
