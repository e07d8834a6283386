// What a request gives, with the evidence that lets the cache replay it.
#pragma once

#include <bitset>

#include <wayside/content.hpp>
#include <wayside/host/outcome.hpp>

#include "content/hash.hpp"
#include "files/archive_index.hpp"
#include "files/resolver.hpp"
#include "registry/parameter_names.hpp"

namespace wayside::host {

/// Plugins by their place in the registry. Past this many they share bits, which only makes a reload forget more.
using PluginSet = std::bitset<128>;

struct Evidence {
  std::vector<Diagnostic> diagnostics;
  std::vector<Dependency> files;
  // A hit is charged these, so that a budget is met or not whatever happens to be cached.
  std::uint64_t calls = 0;   ///< Requests made below.
  std::uint32_t height = 0;  ///< Levels of plugin calls below.
  /// It met a cycle, a budget or cancellation. Such a result depends on who asked first, so it is never cached.
  bool tainted = false;
  PluginSet plugins;  ///< Those that were called.
  NameSet consulted;  ///< The inherited parameters that could have changed it, whether or not they had a value.
  NameSet used;       ///< The parameters that were given to a plugin which declares them, and which answered.
  /// The last fault of a plugin, and the message of the error that it became.
  std::optional<std::pair<Fault, std::string>> fault;

  void add(const Evidence& other);
  /// For a probe, or a candidate that gave no answer: what it looked at decided the outcome, but what it said is
  /// dropped.
  void add_unheard(const Evidence& other);
  void add_plugin(std::size_t number) { plugins.set(number % plugins.size()); }
  [[nodiscard]] Fault fault_behind(const Error& error) const {
    return fault && fault->second == error.message ? fault->first : Fault::none;
  }
  /// Keeps the first of each diagnostic and dependency.
  void remove_repeats();
};

/// Whether a result that met this status depends on more than its own inputs.
inline bool taints(Status status) {
  return status == Status::cycle || status == Status::over_limit || status == Status::cancelled;
}

/// A result's place in the cache.
struct CacheKey {
  Hash key;      ///< The plugin, and what it was given.
  Hash variant;  ///< The values of the inherited parameters that were consulted.
  friend bool operator==(const CacheKey&, const CacheKey&) = default;
};

/// A source's resolved path, which is seldom more than its lookup's.
struct SourcePath {
  std::shared_ptr<const Lookup> lookup;  ///< Of the file itself, or of the outermost archive. Null for bytes in memory.
  std::string own_path;                  ///< For what lies in an archive or in memory.

  [[nodiscard]] const std::string& path() const { return lookup && own_path.empty() ? lookup->path : own_path; }
};

struct Answer {
  Result<Content> result{Content()};
  std::string plugin;
  SourcePath source;
  Evidence evidence;
  std::shared_ptr<const Trace> trace;
  std::shared_ptr<const ArchiveIndex> archive;  ///< For an archive's listing.
  std::optional<CacheKey> kept_as;
  Bytes unpacked;  ///< With the listing of an archive that lies in another: its bytes, which each entry needs.
};

using AnswerPtr = std::shared_ptr<const Answer>;

inline AnswerPtr share(Answer answer) { return std::make_shared<const Answer>(std::move(answer)); }

}  // namespace wayside::host
