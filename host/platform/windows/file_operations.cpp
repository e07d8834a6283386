#include "platform/file_operations.hpp"

#include <memory>

#include "platform/path.hpp"
#include "platform/windows/win32.hpp"

namespace wayside::platform {

namespace {

Error last_cause() { return failed(error_text(GetLastError())); }

bool has_attribute(DWORD attributes, DWORD wanted) {
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & wanted) != 0;
}

bool remove_entry(const std::wstring& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (has_attribute(attributes, FILE_ATTRIBUTE_READONLY)) SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
  return (has_attribute(attributes, FILE_ATTRIBUTE_DIRECTORY) ? RemoveDirectoryW : DeleteFileW)(path.c_str()) != 0;
}

}  // namespace

Result<void> make_folders(const std::string& path) {
  const std::string whole = absolute_path(current_folder(), path);
  const std::wstring name = extended_path(whole);
  const auto is_there = [&] { return has_attribute(GetFileAttributesW(name.c_str()), FILE_ATTRIBUTE_DIRECTORY); };
  if (is_there()) return {};
  if (whole == root_of(whole)) return last_cause();
  if (auto above = make_folders(std::string(host::parent_of(whole))); !above) return above;
  if (CreateDirectoryW(name.c_str(), nullptr) != 0) return {};
  const Error error = last_cause();
  // Another process may have made it meanwhile.
  return is_there() ? Result<void>() : error;
}

Result<void> remove_all(const std::string& path) {
  const std::wstring name = extended_path(path);
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return {};
  if (has_attribute(attributes, FILE_ATTRIBUTE_DIRECTORY) && !is_link(path)) {
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW((name + L"\\*").c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return last_cause();
    const std::unique_ptr<void, BOOL (*)(HANDLE)> closer(search, FindClose);
    do {
      const std::string entry = to_utf8(found.cFileName);
      if (entry == "." || entry == "..") continue;
      if (auto removed = remove_all(host::child_of(path, entry)); !removed) return removed;
    } while (FindNextFileW(search, &found) != 0);
  }
  return remove_entry(name) ? Result<void>() : last_cause();
}

void remove_one(const std::string& path) { remove_entry(extended_path(path)); }

Result<void> move_folder(const std::string& from, const std::string& to) {
  const std::wstring target = extended_path(to);
  RemoveDirectoryW(target.c_str());
  return move_patiently(extended_path(from), target, 0) ? Result<void>() : last_cause();
}

bool is_link(const std::string& path) {
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(extended_path(path).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  // Symbolic links and junctions, but not the files of a cloud folder, which are reparse points too.
  return has_attribute(found.dwFileAttributes, FILE_ATTRIBUTE_REPARSE_POINT) &&
         IsReparseTagNameSurrogate(found.dwReserved0) != 0;
}

bool is_same_file(const std::string& a, const std::string& b) {
  const Handle first = open_existing(a, 0);
  const Handle second = open_existing(b, 0);
  BY_HANDLE_FILE_INFORMATION x{};
  BY_HANDLE_FILE_INFORMATION y{};
  return GetFileInformationByHandle(first.get(), &x) != 0 && GetFileInformationByHandle(second.get(), &y) != 0 &&
         x.dwVolumeSerialNumber == y.dwVolumeSerialNumber && x.nFileIndexHigh == y.nFileIndexHigh &&
         x.nFileIndexLow == y.nFileIndexLow;
}

bool is_executable(const std::string& /*path*/) { return false; }
void make_executable(const std::string& /*path*/) {}

}  // namespace wayside::platform
