// What a request gives, with the evidence that lets the cache replay it.
#pragma once

#include <wayside/content.hpp>
#include <wayside/host/outcome.hpp>

#include "files/resolver.hpp"

namespace wayside::host {

struct Evidence {
  std::vector<Diagnostic> diagnostics;
  std::vector<Dependency> files;
  // A hit is charged these, so that a budget is met or not whatever happens to be cached.
  std::uint64_t calls = 0;   ///< Requests made below.
  std::uint32_t height = 0;  ///< Levels of plugin calls below.
  /// It met a cycle, a budget or cancellation. Such a result depends on who asked first, so it is never cached.
  bool tainted = false;

  void add(const Evidence& other);
  /// Keeps the first of each diagnostic and dependency.
  void remove_repeats();
};

class ArchiveIndex;

struct Answer {
  Result<Content> result{Content()};
  std::string plugin;
  std::string source;
  Evidence evidence;
  std::unique_ptr<Trace> trace;
  std::shared_ptr<const ArchiveIndex> archive;  ///< For an archive's listing.
};

using AnswerPtr = std::shared_ptr<const Answer>;

}  // namespace wayside::host
