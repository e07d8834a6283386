// Names that differ.
#pragma once

#include <map>
#include <string>

namespace glb {

class Names {
 public:
  /// "roads" the first time, then "roads 2".
  std::string unique(std::string_view name) {
    const std::size_t uses = ++uses_[std::string(name)];
    return uses == 1 ? std::string(name) : unique(std::string(name) + ' ' + std::to_string(uses));
  }

 private:
  std::map<std::string, std::size_t> uses_;
};

}  // namespace glb
