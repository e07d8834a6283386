#include "reader.hpp"

#include <clocale>
#include <cstdio>

#include <archive_entry.h>

#include <wayside/sdk/text.hpp>

namespace wayside::archives {
namespace {

/// libarchive converts names to the locale's encoding, and loses those that it cannot hold. This thread's is UTF-8
/// while this lives. On Windows the library keeps names as Unicode.
class Utf8Locale {
#ifndef _WIN32
 public:
  Utf8Locale() : own_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(own_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(before_);
    if (own_ != nullptr) freelocale(own_);
  }

 private:
  locale_t own_;
  locale_t before_;
#endif
};

EntryKind kind_of(archive_entry* entry) {
  if (archive_entry_filetype(entry) == AE_IFDIR) return EntryKind::folder;
  if (archive_entry_filetype(entry) == AE_IFLNK) return EntryKind::link;
  return archive_entry_is_encrypted(entry) != 0 ? EntryKind::encrypted : EntryKind::file;
}

}  // namespace

template <class Step>
auto Reader::with_host(v1::IHost& host, Step step) {
  host_ = &host;
  const auto result = step();
  if (thrown_) std::rethrow_exception(thrown_);
  return result;
}

// No exception may pass through the library.
template <class Step>
std::int64_t Reader::for_library(Step step) noexcept {
  try {
    return step();
  } catch (...) {
    thrown_ = std::current_exception();
    return ARCHIVE_FATAL;
  }
}

Reader::Reader(v1::IHost& host, std::string path, Layout layout, std::size_t window, std::uint64_t start,
               std::uint64_t end)
    : path_(std::move(path)), window_size_(window), start_(start), end_(end), at_(start) {
  archive* const library = archive_.get();
  if (library == nullptr) throw std::bad_alloc();
  if (layout == Layout::zip) archive_read_support_format_zip_seekable(library);
  if (layout == Layout::zip_entry) archive_read_support_format_zip_streamable(library);
  if (layout == Layout::seven_zip) archive_read_support_format_7zip(library);
  archive_read_set_callback_data(library, this);
  archive_read_set_read_callback(library, [](archive*, void* self, const void** bytes) -> la_ssize_t {
    Reader& reader = *static_cast<Reader*>(self);
    return reader.for_library([&] { return reader.supply(bytes); });
  });
  if (layout != Layout::zip_entry) {
    archive_read_set_seek_callback(library, [](archive*, void* self, la_int64_t offset, int whence) -> la_int64_t {
      Reader& reader = *static_cast<Reader*>(self);
      return reader.for_library([&] { return reader.seek(offset, whence); });
    });
    archive_read_set_skip_callback(library, [](archive*, void* self, la_int64_t count) -> la_int64_t {
      static_cast<Reader*>(self)->at_ += static_cast<std::uint64_t>(count);
      return count;
    });
  }
  if (with_host(host, [&] { return archive_read_open1(library); }) != ARCHIVE_OK) {
    throw Failure(failed("the archive's directory cannot be found; it is cut off, damaged, or one part of several"));
  }
}

std::optional<Header> Reader::next(v1::IHost& host) {
  host.check_cancelled().value();
  [[maybe_unused]] const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int status = with_host(host, [&] { return archive_read_next_header(archive_.get(), &entry); });
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
    if (archive_read_has_encrypted_entries(archive_.get()) <= 0) throw Failure(damage());
    throw Failure(failed("the archive is encrypted; unpack it with its password"));
  }
  const char* name = archive_entry_pathname(entry);
  return Header{name != nullptr ? name : "", kind_of(entry), static_cast<std::uint64_t>(archive_entry_size(entry))};
}

Result<std::string> Reader::unpack(v1::IHost& host, std::uint64_t size) {
  std::string bytes;
  while (bytes.size() <= size) {
    host.check_cancelled().value();
    const void* block = nullptr;
    std::size_t count = 0;
    la_int64_t offset = 0;
    const int status =
        with_host(host, [&] { return archive_read_data_block(archive_.get(), &block, &count, &offset); });
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF) return damage();
    if (count > 0) bytes.append(static_cast<const char*>(block), count);
    if (status == ARCHIVE_EOF) break;
  }
  if (bytes.size() == size) return bytes;
  return failed("it does not have the " + std::to_string(size) + " bytes that the archive claims",
                Location::at_byte(position()));
}

std::uint64_t Reader::position() const {
  return start_ + static_cast<std::uint64_t>(std::max<la_int64_t>(archive_filter_bytes(archive_.get(), 0), 0));
}

std::int64_t Reader::supply(const void** bytes) {
  if (forbidden_) throw Failure(*forbidden_);
  host_->check_cancelled().value();
  overran_ = at_ >= end_;
  if (overran_) return 0;
  const auto size = std::min<std::uint64_t>({window_size_, end_ - at_, host_->limit(Limit::file_bytes)});
  window_ = host_->read(path_, at_, size)->chars();
  at_ += window_.size();
  *bytes = window_.data();
  return std::ssize(window_);
}

std::int64_t Reader::seek(std::int64_t offset, int whence) {
  const auto from = static_cast<std::int64_t>(whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at_ : file_size());
  if (from < 0 || offset < -from || offset > INT64_MAX - from) return ARCHIVE_FATAL;
  at_ = static_cast<std::uint64_t>(from + offset);
  return from + offset;
}

// The host tells no sizes, so the end is found by halving.
std::uint64_t Reader::file_size() {
  if (file_size_) return *file_size_;
  std::uint64_t size = 0;
  for (std::uint64_t step = std::uint64_t{1} << 40U; step > 0; step /= 2) {
    if (!host_->read(path_, size + step - 1, 1)->data().empty()) size += step;
  }
  return file_size_.emplace(size);
}

Error Reader::damage() const {
  if (overran_) return failed("the archive is damaged: it runs into the next entry", Location::at_byte(position()));
  const char* said = archive_error_string(archive_.get());
  const std::string cause = said != nullptr ? " (" + sdk::name_to_utf8(sdk::trim(said)) + ")" : "";
  return failed("the archive is damaged, cut off, or packed by a method that cannot be read" + cause,
                Location::at_byte(position()));
}

}  // namespace wayside::archives
