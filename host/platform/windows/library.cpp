// Windows locks the file of a loaded DLL, and its linker could then not write it. So a copy is loaded in its place.
#include "platform/library.hpp"

#include <mutex>
#include <random>

#include <wayside/request.hpp>

#include "platform/file_operations.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"
#include "platform/windows/win32.hpp"

namespace wayside::platform {

namespace {

/// Removes the copies whose names start with `earlier`, and any that were made a week ago. Those in use stay.
void sweep_copies(const std::string& folder, std::string_view earlier) {
  constexpr std::uint64_t week = 7ULL * 24 * 3600 * 10'000'000;
  const auto ticks = [](FILETIME time) { return std::uint64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime; };
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW((extended_path(folder) + L"\\*").c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return;
  do {
    const std::string name = to_utf8(found.cFileName);
    if ((found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) continue;
    if (name.starts_with(earlier) || ticks(found.ftLastWriteTime) + week < ticks(now)) {
      remove_one(host::child_of(folder, name));
    }
  } while (FindNextFileW(search, &found) != 0);
  FindClose(search);
}

/// The copy of this version of a file. It is kept for later runs, since a virus scanner reads each new DLL whole.
std::optional<std::string> copy_of(const std::string& path) {
  const std::string temporary = text_from([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
  const std::string folder = host::child_of(host::normal_path(temporary), "wayside-libraries");
  const std::uint64_t version = version_of(open_existing(path, 0));
  const std::string_view name = file_name(path);
  const std::string start = host::concat(name.substr(0, name.rfind('.')), "-", std::hash<std::string>()(path), "-");
  std::string copy = host::child_of(folder, host::concat(start, version, ".dll"));
  const auto is_there = [&] { return static_cast<bool>(open_existing(copy, 0)); };
  if (temporary.empty() || version == 0) return std::nullopt;
  if (is_there()) return copy;

  if (!make_folders(folder)) return std::nullopt;
  sweep_copies(folder, start);
  std::random_device random;
  const std::string draft = host::child_of(folder, host::concat("draft-", random(), random()));
  if (CopyFileW(extended_path(path).c_str(), extended_path(draft).c_str(), TRUE) != 0) {
    // A copy has the time of its original, by which it would be swept too soon.
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    SetFileTime(open_existing(draft, FILE_WRITE_ATTRIBUTES).get(), nullptr, nullptr, &now);
    // The linker may have been writing meanwhile.
    if (version_of(open_existing(path, 0)) == version) move_patiently(extended_path(draft), extended_path(copy), 0);
  }
  remove_one(draft);
  return is_there() ? std::optional(copy) : std::nullopt;
}

/// While this lives, the DLLs that a plugin needs are found beside it and beside the host, as well as beside the
/// program and in the system's folder. They are never taken from the working folder or the PATH.
class SearchFolders {
 public:
  explicit SearchFolders(const std::string& library)
      : lock_(mutex()),
        own_(AddDllDirectory(usual_path(host::parent_of(library)).c_str())),
        hosts_(AddDllDirectory(usual_path(host::parent_of(own_module())).c_str())) {
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &error_mode_);
  }
  SearchFolders(const SearchFolders&) = delete;
  SearchFolders& operator=(const SearchFolders&) = delete;
  ~SearchFolders() {
    SetThreadErrorMode(error_mode_, nullptr);
    if (hosts_ != nullptr) RemoveDllDirectory(hosts_);
    if (own_ != nullptr) RemoveDllDirectory(own_);
  }

  static HMODULE load(const std::wstring& name) {
    return LoadLibraryExW(name.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  }

 private:
  // The folders belong to the whole process.
  static std::mutex& mutex() {
    static std::mutex one;
    return one;
  }

  std::scoped_lock<std::mutex> lock_;
  DLL_DIRECTORY_COOKIE own_;
  DLL_DIRECTORY_COOKIE hosts_;
  DWORD error_mode_ = 0;
};

/// Windows says only that some module was not found.
std::string why_unopened(const std::string& path, DWORD code) {
  const Result<LibraryLinks> links = read_links(path);
  if (code == ERROR_MOD_NOT_FOUND && links) {
    for (const std::string& name : links->needed) {
      HMODULE needed = SearchFolders::load(to_utf16(name));
      if (needed == nullptr) return host::concat("it needs ", name, "; put that, and what it needs, beside it");
      FreeLibrary(needed);
    }
  }
  if (code == ERROR_PROC_NOT_FOUND && links) {
    return "it needs a function that one of these lacks: " + host::join(links->needed, ", ");
  }
  return error_text(code);
}

}  // namespace

Result<SharedLibrary> SharedLibrary::open(const std::string& path) {
  const bool is_file = host::is_absolute(path);
  if (const auto checked = is_file ? check_library(path) : Result<void>(); !checked) return checked.error();
  const std::optional<std::string> copy = is_file ? copy_of(path) : std::nullopt;
  const SearchFolders folders(is_file ? path : own_module());
  HMODULE module = copy ? SearchFolders::load(usual_path(*copy)) : nullptr;
  // A policy may forbid code in the temporary folder. A plugin that fails as it starts is not started twice.
  if (module == nullptr && (!copy || GetLastError() != ERROR_DLL_INIT_FAILED)) {
    module = SearchFolders::load(is_file ? usual_path(path) : to_utf16(path));
  }
  if (module == nullptr) return failed("cannot be opened: " + why_unopened(path, GetLastError()));
  SharedLibrary library;
  library.handle_.reset(module, FreeLibrary);
  return library;
}

// Each version has a copy of its own.
Result<SharedLibrary> SharedLibrary::open_rebuilt(const std::string& path) { return open(path); }

void* SharedLibrary::symbol(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_.get()), name));
}

}  // namespace wayside::platform
