// What a request gives, with the evidence that lets the cache replay it.
#pragma once

#include <bitset>

#include <wayside/content.hpp>
#include <wayside/host/outcome.hpp>

#include "files/resolver.hpp"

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

  void add(const Evidence& other);
  /// Keeps the first of each diagnostic and dependency.
  void remove_repeats();
};

class ArchiveIndex;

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
  std::unique_ptr<Trace> trace;
  std::shared_ptr<const ArchiveIndex> archive;  ///< For an archive's listing.
};

using AnswerPtr = std::shared_ptr<const Answer>;

}  // namespace wayside::host
