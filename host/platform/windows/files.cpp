// The operating system's files, by the calls of Windows.
#include <algorithm>
#include <random>

#include <wayside/host/file_system.hpp>
#include <wayside/request.hpp>

#include "platform/file_operations.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "platform/windows/win32.hpp"

namespace wayside {

namespace {

using platform::extended_path;
using platform::Handle;

constexpr std::size_t largest_transfer = std::size_t{16} << 20U;

Error last_error(std::string_view doing) {
  const DWORD code = GetLastError();
  const bool missing = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND;
  return {missing ? Status::not_found : Status::failed,
          host::concat("cannot ", doing, ": ", platform::error_text(code))};
}

FileType type_of(DWORD attributes) {
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::file;
}

FileStatus status_of(const Handle& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file.get()) != FILE_TYPE_DISK || GetFileInformationByHandle(file.get(), &facts) == 0) {
    return {FileType::other};
  }
  return {type_of(facts.dwFileAttributes), std::uint64_t{facts.nFileSizeHigh} << 32U | facts.nFileSizeLow,
          platform::version_of(file)};
}

class NativeFile final : public OpenFile {
 public:
  explicit NativeFile(Handle file) : file_(std::move(file)), status_(status_of(file_)) {}

  [[nodiscard]] FileStatus status() const override { return status_; }

  Result<void> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    while (!into.empty()) {
      OVERLAPPED place{};
      place.Offset = static_cast<DWORD>(offset);
      place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
      DWORD got = 0;
      const auto wanted = static_cast<DWORD>(std::min(into.size(), largest_transfer));
      if (ReadFile(file_.get(), into.data(), wanted, &got, &place) == 0 && GetLastError() != ERROR_HANDLE_EOF) {
        return last_error("read it");
      }
      if (got == 0) return failed("it became shorter while it was being read");
      into = into.subspan(got);
      offset += got;
    }
    return {};
  }

 private:
  Handle file_;
  FileStatus status_;
};

/// The next contents of a file, beside it. Until it is whole it is marked for deletion, so that even a process that is
/// killed leaves nothing behind.
class Draft {
 public:
  explicit Draft(const std::string& target) : target_(extended_path(target)) {
    std::random_device random;
    name_ = extended_path(host::child_of(host::parent_of(target), host::concat(".wayside-", random(), random())));
  }

  /// With the rights of the file that it replaces, if there is one.
  Result<void> open() {
    DWORD size = 0;
    GetFileSecurityW(target_.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::uint8_t> rights(size);
    SECURITY_ATTRIBUTES security{sizeof security, nullptr, FALSE};
    if (size > 0 && GetFileSecurityW(target_.c_str(), DACL_SECURITY_INFORMATION, rights.data(), size, &size) != 0) {
      security.lpSecurityDescriptor = rights.data();
    }
    file_ = Handle(CreateFileW(name_.c_str(), GENERIC_WRITE | DELETE, 0, &security, CREATE_NEW, 0, nullptr));
    if (!file_) return last_error("write in its folder");
    marked_ = mark_for_deletion(true);
    return {};
  }

  Result<void> replace_with(std::span<const std::uint8_t> bytes) {
    Result<void> done = fill(bytes);
    file_ = {};
    if (done && !platform::move_patiently(name_, target_, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      done = failed(last_error("replace it").message + "; close any program that has it open");
    }
    if (!done) DeleteFileW(name_.c_str());
    return done;
  }

 private:
  bool mark_for_deletion(bool marked) {
    FILE_DISPOSITION_INFO mark{marked};
    return SetFileInformationByHandle(file_.get(), FileDispositionInfo, &mark, sizeof mark) != 0;
  }

  Result<void> fill(std::span<const std::uint8_t> bytes) {
    for (DWORD put = 0; !bytes.empty(); bytes = bytes.subspan(put)) {
      const auto count = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
      if (WriteFile(file_.get(), bytes.data(), count, &put, nullptr) == 0) return last_error("write it");
    }
    if (FlushFileBuffers(file_.get()) == 0 || (marked_ && !mark_for_deletion(false))) return last_error("write it");
    return {};
  }

  std::wstring target_;
  std::wstring name_;
  Handle file_;
  bool marked_ = false;
};

class NativeFileSystem final : public FileSystem {
 public:
  FileStatus status(const std::string& path) override {
    const Handle file = platform::open_existing(path, FILE_READ_ATTRIBUTES);
    if (file) return status_of(file);
    // Its folder may tell of a file that nobody can open.
    if (GetLastError() != ERROR_SHARING_VIOLATION && GetLastError() != ERROR_ACCESS_DENIED) return {};
    const DWORD attributes = GetFileAttributesW(extended_path(path).c_str());
    return attributes == INVALID_FILE_ATTRIBUTES ? FileStatus() : FileStatus{type_of(attributes)};
  }

  Result<std::vector<FolderEntry>> list(const std::string& folder) override {
    std::wstring pattern = extended_path(folder);
    pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr,
                                     FIND_FIRST_EX_LARGE_FETCH);
    std::vector<FolderEntry> entries;
    if (search == INVALID_HANDLE_VALUE) {
      // An empty drive has not even `.` and `..`.
      const bool is_empty = GetLastError() == ERROR_FILE_NOT_FOUND;
      const Error error = last_error("list it");
      const FileType type = status(folder).type;
      if (type == FileType::file) return failed("cannot list it: it is not a folder");
      if (is_empty && type == FileType::folder) return entries;
      return error;
    }
    const std::unique_ptr<void, BOOL (*)(HANDLE)> closer(search, FindClose);
    do {
      std::string name = platform::to_utf8(found.cFileName);
      if (name == "." || name == "..") continue;
      const bool may_be_link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
      const FileType type = may_be_link ? status(host::child_of(folder, name)).type : type_of(found.dwFileAttributes);
      entries.push_back({std::move(name), type});
    } while (FindNextFileW(search, &found) != 0);
    if (GetLastError() != ERROR_NO_MORE_FILES) return last_error("list it");
    return entries;
  }

  Result<std::unique_ptr<OpenFile>> open(const std::string& path) override {
    Handle handle = platform::open_existing(path, GENERIC_READ);
    if (!handle) return last_error("open it");
    auto file = std::make_unique<NativeFile>(std::move(handle));
    if (file->status().type != FileType::file) return failed("it is not a regular file");
    return file;
  }

  Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes) override {
    // Writing to a link replaces the file that it leads to, and keeps the link.
    const std::string target = platform::is_link(path) ? real_path(path) : absolute_path(working_folder(), path);
    if (target.empty()) return failed("cannot write it: the links in its path cannot be followed");
    // The `\\?\` form would make such a file, but most programs could then neither open nor delete it.
    if (host::is_reserved_on_windows(file_name(target)))
      return failed("cannot write it: Windows does not allow this name");
    if (const DWORD old = GetFileAttributesW(extended_path(target).c_str()); old != INVALID_FILE_ATTRIBUTES) {
      if (type_of(old) != FileType::file) return failed("cannot write it: it is not a regular file");
      if ((old & FILE_ATTRIBUTE_READONLY) != 0) return failed("cannot write it: it is read-only");
    }
    Draft draft(target);
    if (auto opened = draft.open(); !opened) return opened;
    return draft.replace_with(bytes);
  }

  std::string real_path(const std::string& path) override {
    const Handle file = platform::open_existing(path, 0);
    if (!file) return status(path).type == FileType::missing ? path : std::string();
    const std::string real = platform::text_from(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
    return real.empty() ? real : host::normal_path(real);
  }

  std::string working_folder() override { return platform::current_folder(); }
};

}  // namespace

std::shared_ptr<FileSystem> native_file_system() { return std::make_shared<NativeFileSystem>(); }

}  // namespace wayside
