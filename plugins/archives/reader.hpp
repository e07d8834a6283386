// libarchive, stepping through an archive whose bytes come from the host.
#pragma once

#include <exception>

#include <archive.h>

#include <wayside/ihost.hpp>

namespace wayside::archives {

enum class Layout {
  zip,        ///< By the directory at its end.
  zip_entry,  ///< One entry, from its own header on.
  seven_zip,
};

enum class EntryKind : std::uint64_t { file, encrypted, link, folder };

struct Header {
  std::string name;  ///< UTF-8 if the archive says how it is encoded, and otherwise as stored.
  EntryKind kind = EntryKind::file;
  std::uint64_t size = 0;  ///< Unpacked, as the archive claims.
};

/// Each function throws Failure for what the host refuses, and the reader is then of no more use. A reader may be kept
/// from one call of the plugin to the next, so each function takes the host.
class Reader {
 public:
  /// It reads from `start` up to `end`, `window` bytes at a time.
  Reader(v1::IHost& host, std::string path, Layout layout, std::size_t window, std::uint64_t start = 0,
         std::uint64_t end = UINT64_MAX);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() = default;

  /// Nothing after the last entry. Throws Failure if the header cannot be read.
  std::optional<Header> next(v1::IHost& host);
  /// The bytes of the entry that `next` gave, or why they are not the `size` that it was listed with.
  Result<std::string> unpack(v1::IHost& host, std::uint64_t size);

  /// How far into the file the library has come.
  [[nodiscard]] std::uint64_t position() const;
  /// From here on, to need more of the file is this error.
  void forbid_reading(Error error) { forbidden_ = std::move(error); }

 private:
  template <class Step>
  auto with_host(v1::IHost& host, Step step);
  template <class Step>
  std::int64_t for_library(Step step) noexcept;
  std::int64_t supply(const void** bytes);
  std::int64_t seek(std::int64_t offset, int whence);
  std::uint64_t file_size();
  [[nodiscard]] Error damage() const;

  v1::IHost* host_ = nullptr;
  std::string path_;
  std::size_t window_size_;
  std::uint64_t start_;
  std::uint64_t end_;
  std::uint64_t at_;
  bool overran_ = false;  // The library has asked for what lies past `end_`.
  std::optional<std::uint64_t> file_size_;
  std::string window_;
  std::optional<Error> forbidden_;
  std::exception_ptr thrown_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

}  // namespace wayside::archives
