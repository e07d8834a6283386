// Files as plugins see them: resolved, confined to the root, reaching into archives, and noted as dependencies.
#pragma once

#include <wayside/files.hpp>

#include "dispatch/call_context.hpp"

namespace wayside::host {

/// Where a path led.
struct Found : SourcePath {
  FileType type = FileType::file;
  AnswerPtr archive;       ///< The listing of the archive that holds it, if one does.
  std::size_t number = 0;  ///< Its place in that listing.

  /// Whether it lies directly in the file system.
  [[nodiscard]] bool is_plain() const { return lookup && !archive; }
};

/// The source of a request. Its probes, its load and the overrides chained on it share one reading of it.
struct Source : Found {
  explicit Source(Found found) : Found(std::move(found)) {}

  /// A probe that made no request of its own has taken this source, having looked at `evidence`.
  void remember_acceptance(const ChainLink& probe, Evidence evidence);
  /// Whether this same probe has done so. Then `scope` takes on what it looked at.
  bool recall_acceptance(const ChainLink& probe, CallContext& scope);

  std::mutex mutex;
  Bytes bytes;          ///< All of it, once that has been read.
  FileStatus contents;  ///< At the time of that reading.

 private:
  struct Acceptance {
    const Capability* capability;
    bool guessing;
    Content parameters;
    Evidence evidence;
  };
  std::unique_ptr<Acceptance> acceptance_;
};

/// What a request names as its source, before any file is looked at.
struct RequestSource {
  RequestSource(const CallContext& scope, const DispatchRequest& asked);

  std::string path;           ///< Absolute. Empty for a role that has no source.
  Content input;              ///< The bytes of a source in memory, or the content to export.
  Source* callers = nullptr;  ///< The caller's own source, if that is what it asks for.
};

/// `path` is absolute. It gives a file or a folder. `reference` is the one that named it, if any did.
Result<Found> locate(CallContext& call, std::string_view path, const Content& reference = {});

/// Declined if no plugin takes the file for an archive.
Result<AnswerPtr> list_archive(CallContext& call, const std::string& path);

/// A size of 0 reads to the end.
Result<Bytes> read_source(CallContext& call, Source& source, std::uint64_t offset, std::uint64_t size);

// The callbacks. These paths are as the plugin spelt them.
Result<Content> find_path(CallContext& call, std::string_view path);
Result<Bytes> read_path(CallContext& call, std::string_view path, std::uint64_t offset, std::uint64_t size);
Result<Content> list_path(CallContext& call, std::string_view path);

}  // namespace wayside::host
