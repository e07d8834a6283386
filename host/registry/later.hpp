// What the public structs have gained since release 1.0. They are frozen, so it lies behind their `later`.
#pragma once

#include <wayside/host/executor.hpp>
#include <wayside/host/sharing.hpp>
#include <wayside/parameters.hpp>

#include "registry/type_reader.hpp"

namespace wayside::detail {

struct LaterSettings {
  struct Scope {
    std::string source;  ///< A pattern.
    Parameters parameters;
    Location location{};  ///< Of its parameters, if it comes from a file.
  };

  // Of HostOptions.
  std::shared_ptr<Executor> executor;
  std::vector<std::shared_ptr<void>> linked_instances;  ///< From the C API: one for each linked plugin.
  Content hosts_types;  ///< In a worker, which reads no manifests: what TypeTable::pack gave its host.

  // Of HostOptions, and of a script's PluginInfo.
  Texts pythons;  ///< The interpreters to try.

  // Of CallOptions.
  /// The embedder's own traversal does not model a heightfield that has this many samples. See host::unmodelled_child.
  std::uint64_t unmodelled_samples = UINT64_MAX;
  bool cache_listings = false;  ///< Those of archives, even if `cache` is off.

  // Of Configuration.
  std::string folder;  ///< Of the file that it was read from. Empty if there is none.
  std::vector<Scope> scopes;

  // Of PluginInfo.
  SharingInfo sharing;
  Texts inherited;  ///< The parameters that are marked `inherit`.
  std::vector<host::WrittenType> types;
};

inline const LaterSettings& settings_in(const Later& later) {
  static const LaterSettings none;
  return later ? *later : none;
}

/// Copies of the struct share `later`, so it is first replaced by a copy of its own.
inline LaterSettings& change(Later& later) {
  const auto own = std::make_shared<LaterSettings>(settings_in(later));
  later = own;
  return *own;
}

}  // namespace wayside::detail
