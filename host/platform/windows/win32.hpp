// What the code for Windows shares: text, paths, errors and handles as the system's functions take them.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace wayside::platform {

std::wstring to_utf16(std::string_view utf8);
std::string to_utf8(std::wstring_view utf16);

/// Calls a function that fills a buffer, such as GetCurrentDirectoryW, with more room until its text fits. Empty if it
/// fails.
template <class Fill>
std::string text_from(Fill fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    if (size < text.size()) return to_utf8(std::wstring_view(text).substr(0, size));
  }
}

/// The program or DLL that this code is linked into.
std::string own_module();
/// Such as `C:/Users/me`.
std::string current_folder();
/// Any path, from the current folder, in the `\\?\` form. That has no limit of 260 characters, and takes each name as
/// it is spelt, so that `aux.png` is a file and not a device.
std::wstring extended_path(std::string_view path);
/// The usual form where that is short enough. Other programs' code may know no other.
std::wstring usual_path(std::string_view path);

/// The system's words for an error, without their full stop.
std::string error_text(DWORD code);

/// Closes its handle. It holds null for either of the values that mean none.
class Handle {
 public:
  Handle() = default;
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle other) noexcept { return std::swap(handle_, other.handle_), *this; }
  ~Handle() {
    if (handle_ != nullptr) CloseHandle(handle_);
  }

  explicit operator bool() const { return handle_ != nullptr; }
  [[nodiscard]] HANDLE get() const { return handle_; }
  HANDLE release() { return std::exchange(handle_, nullptr); }

 private:
  HANDLE handle_ = nullptr;
};

/// Opens a file or a folder through links, and keeps nobody from changing it.
Handle open_existing(std::string_view path, DWORD access);

/// The same for a file however it is reached, and different once it has been written or replaced. 0 on failure.
std::uint64_t version_of(const Handle& file);

/// Moves a file over another, or a folder to a free name. Virus scanners and indexers hold new files for a moment, so
/// it tries for a second.
bool move_patiently(const std::wstring& from, const std::wstring& to, DWORD flags);

/// What stands for abort() among the codes of exceptions.
constexpr DWORD aborted = 0x40000015;
/// Such as "Access violation". Empty if the code is that of an ordinary exit.
std::string_view crash_name(DWORD code);

}  // namespace wayside::platform
