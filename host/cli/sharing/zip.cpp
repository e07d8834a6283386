#include "sharing/zip.hpp"

#include <clocale>

#include <archive.h>
#include <archive_entry.h>

#include "platform/message.hpp"
#include "platform/path.hpp"
#include "sharing/contents.hpp"

namespace wayside::cli {

namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

/// libarchive takes and gives names in the locale's encoding.
Archive with_utf8_names(archive* made) {
  if (made == nullptr) throw std::bad_alloc();
  std::setlocale(LC_CTYPE, "C.UTF-8");
  return {made, archive_free};
}

std::string last_cause(const Archive& library) {
  const char* said = archive_error_string(library.get());
  const std::string cause = said != nullptr ? said : "no cause is known";
  return cause.substr(0, cause.find('\n'));
}

class ZipReader {
 public:
  ZipReader(std::string_view bytes, std::string path) : path_(std::move(path)) {
    // This reader goes by the archive's directory, so it knows each size and passes an entry without unpacking it.
    archive_read_support_format_zip_seekable(library_.get());
    if (archive_read_open_memory(library_.get(), bytes.data(), bytes.size()) == ARCHIVE_OK) return;
    if (bytes.starts_with("PK\5\6")) refuse("the archive is empty");
    refuse(bytes.starts_with("PK") ? "the archive is cut off or damaged; get it again"
                                   : "this is not a ZIP archive, which is what a package is");
  }

  /// Null at the end.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(library_.get(), &entry);
    if (status < ARCHIVE_WARN) refuse("the archive is damaged (" + last_cause(library_) + "); get it again");
    return status == ARCHIVE_EOF ? nullptr : entry;
  }

  /// It stops as soon as the entry proves larger than it claimed.
  std::string unpack(const std::string& name, std::size_t size) {
    std::string bytes(size + 1, '\0');
    std::size_t filled = 0;
    while (filled <= size) {
      const la_ssize_t count = archive_read_data(library_.get(), &bytes[filled], bytes.size() - filled);
      if (count < 0) refuse(host::concat("'", name, "' cannot be unpacked (", last_cause(library_), ")"));
      if (count == 0) break;
      filled += static_cast<std::size_t>(count);
    }
    if (filled != size) refuse(host::concat("'", name, "' does not have the ", size, " bytes that the archive claims"));
    bytes.pop_back();
    return bytes;
  }

  [[noreturn]] void refuse(std::string message) const { throw Failure(failed(std::move(message), {path_})); }

 private:
  std::string path_;
  Archive library_ = with_utf8_names(archive_read_new());
};

/// For each entry, the name to unpack it under, if any.
std::vector<std::optional<std::string>> checked_names(std::string_view bytes, const std::string& path) {
  std::vector<std::optional<std::string>> names;
  Contents contents(path);
  ZipReader reader(bytes, path);
  while (archive_entry* entry = reader.next()) {
    const char* spelt = archive_entry_pathname(entry);
    const std::string name = spelt != nullptr ? spelt : "";
    const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR || name.ends_with('\\') || name.ends_with('/');
    names.push_back(contents.add(name, is_folder, static_cast<std::uint64_t>(archive_entry_size(entry))));
    if (archive_entry_filetype(entry) != AE_IFREG && archive_entry_filetype(entry) != AE_IFDIR) {
      reader.refuse("'" + name + "' is a link or a device, so it cannot be in a package");
    }
    if (archive_entry_is_encrypted(entry) != 0) reader.refuse("'" + name + "' is encrypted, which a package never is");
    contents.check_ratio(bytes.size());
  }
  return names;
}

la_ssize_t append_packed(archive* /*library*/, void* packed, const void* bytes, std::size_t count) try {
  static_cast<std::string*>(packed)->append(static_cast<const char*>(bytes), count);
  return static_cast<la_ssize_t>(count);
} catch (const std::bad_alloc&) {
  return ARCHIVE_FATAL;
}

}  // namespace

std::string zip(const PackedFiles& files, const std::string& top) {
  std::string packed;
  const Archive library = with_utf8_names(archive_write_new());
  const auto require = [&](bool done) {
    if (!done) throw Failure(failed("the archive cannot be made: " + last_cause(library)));
  };
  require(archive_write_set_format_zip(library.get()) == ARCHIVE_OK);
  archive_write_set_bytes_in_last_block(library.get(), 1);
  require(archive_write_open(library.get(), &packed, nullptr, append_packed, nullptr) == ARCHIVE_OK);
  for (const auto& [name, file] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    if (!entry) throw std::bad_alloc();
    archive_entry_copy_pathname(entry.get(), host::child_of(top, name).c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_perm(entry.get(), file.executable ? 0755 : 0644);
    archive_entry_set_size(entry.get(), std::ssize(file.bytes));
    require(archive_write_header(library.get(), entry.get()) == ARCHIVE_OK);
    require(archive_write_data(library.get(), file.bytes.data(), file.bytes.size()) == std::ssize(file.bytes));
  }
  require(archive_write_close(library.get()) == ARCHIVE_OK);
  return packed;
}

void check_zip(std::string_view bytes, const std::string& path) { checked_names(bytes, path); }

PackedFiles unzip(std::string_view bytes, const std::string& path) {
  PackedFiles files;
  ZipReader reader(bytes, path);
  for (const std::optional<std::string>& name : checked_names(bytes, path)) {
    archive_entry* entry = reader.next();
    if (!name) continue;
    const bool executable = (archive_entry_perm(entry) & 0100U) != 0;
    files[*name] = {reader.unpack(*name, static_cast<std::size_t>(archive_entry_size(entry))), executable};
  }
  return files;
}

}  // namespace wayside::cli
