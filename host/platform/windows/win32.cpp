#include "platform/windows/win32.hpp"

#include <algorithm>
#include <array>

#include "platform/path.hpp"

namespace wayside::platform {

namespace {

std::wstring with_backslashes(std::string_view path) {
  std::wstring wide = to_utf16(path);
  std::replace(wide.begin(), wide.end(), L'/', L'\\');
  return wide;
}

}  // namespace

std::wstring to_utf16(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const auto size = static_cast<int>(utf8.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `size` is its length.
  return wide.erase(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size)));
}

std::string to_utf8(std::wstring_view utf16) {
  std::string text(3 * utf16.size(), '\0');
  const int size = WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), text.data(),
                                       static_cast<int>(text.size()), nullptr, nullptr);
  return text.erase(static_cast<std::size_t>(size));
}

std::string current_folder() {
  return host::normal_path(text_from([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); }));
}

std::wstring extended_path(std::string_view path) {
  std::string whole = absolute_path(current_folder(), path);
  if (!whole.starts_with("//")) return with_backslashes("//?/" + whole);
  // Without a separator after it, a share is a device and not a folder.
  if (whole == root_of(whole)) whole += '/';
  return with_backslashes("//?/UNC" + whole.substr(1));
}

std::wstring usual_path(std::string_view path) {
  const std::wstring usual = with_backslashes(absolute_path(current_folder(), path));
  constexpr std::size_t longest_folder = MAX_PATH - 13;
  return usual.size() < longest_folder ? usual : extended_path(path);
}

std::string error_text(DWORD code) {
  std::array<wchar_t, 512> words{};
  const DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
  std::string text =
      to_utf8({words.data(), FormatMessageW(flags, nullptr, code, 0, words.data(), words.size(), nullptr)});
  text.erase(text.find_last_not_of(". \r\n") + 1);
  return text.empty() ? "error " + std::to_string(code) : text;
}

Handle open_existing(std::string_view path, DWORD access) {
  const std::wstring name = extended_path(path);
  // After the drive, a colon would name a hidden stream of a file.
  if (name.find(L':', std::wstring_view(LR"(\\?\C:)").size()) != std::wstring::npos) {
    SetLastError(ERROR_INVALID_NAME);
    return {};
  }
  return Handle(CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::uint64_t version_of(const Handle& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  FILE_BASIC_INFO times{};
  if (GetFileInformationByHandle(file.get(), &facts) == 0) return 0;
  GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times);
  // The change time catches a copy that keeps the time of writing, and the index a file that is moved into place.
  auto version = static_cast<std::uint64_t>(times.ChangeTime.QuadPart);
  for (const DWORD part : {facts.nFileIndexHigh, facts.nFileIndexLow, facts.ftLastWriteTime.dwHighDateTime,
                           facts.ftLastWriteTime.dwLowDateTime, facts.nFileSizeLow}) {
    version = version * 0x9E3779B97F4A7C15ULL + part;
  }
  return version;
}

bool move_patiently(const std::wstring& from, const std::wstring& to, DWORD flags) {
  for (int tries = 20; MoveFileExW(from.c_str(), to.c_str(), flags) == 0; Sleep(50)) {
    const DWORD code = GetLastError();
    if (--tries == 0 || (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION)) return false;
  }
  return true;
}

std::string_view crash_name(DWORD code) {
  constexpr DWORD failed_fast = 0xC0000409;  // How abort() ends in Microsoft's newer runtime.
  constexpr DWORD missing_library = 0xC0000135;
  switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
      return "Access violation";
    case EXCEPTION_STACK_OVERFLOW:
      return "Stack overflow";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
      return "Illegal instruction";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
      return "Division by zero";
    case EXCEPTION_BREAKPOINT:
      return "Breakpoint";
    case CONTROL_C_EXIT:
      return "Killed";
    case missing_library:
      return "A DLL that it needs is missing";
    case aborted:
    case failed_fast:
      return "Aborted";
    default:
      // The system's errors start with C, and the exceptions of compilers with E. exit(-1) starts with F.
      return code >> 28U == 0xC || code >> 28U == 0xE ? "Unhandled exception" : "";
  }
}

}  // namespace wayside::platform
