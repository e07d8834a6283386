#include "platform/terminal.hpp"

#include <array>
#include <csignal>

#include <io.h>

#include "platform/windows/win32.hpp"

namespace wayside::platform {

namespace {

/// The system's handlers take no argument of ours.
struct Handling {
  std::stop_source interrupt;
  int exit_status = 0;
  void (*explain)(std::string_view) = nullptr;
};

Handling& handling() {
  // The system calls them on threads of its own, even while the program ends.
  static auto* const one = new Handling();  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
  return *one;
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));  // NOLINT(performance-no-int-to-ptr)
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

BOOL WINAPI hear_interrupt(DWORD event) {
  if (!handling().interrupt.request_stop()) std::_Exit(handling().exit_status);
  // When the console closes, the program ends as soon as this returns, or in five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

LONG WINAPI hear_crash(EXCEPTION_POINTERS* crash) {
  const std::string_view name = crash_name(crash->ExceptionRecord->ExceptionCode);
  handling().explain(name.empty() ? "Unhandled exception" : name);
  return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

// A console takes UTF-16 whatever its code page, which then need not be changed under the user's shell.
void write_text(std::FILE* stream, std::string_view text) {
  if (!is_console(handle_of(stream))) return void(std::fwrite(text.data(), 1, text.size(), stream));
  std::fflush(stream);
  const std::wstring wide = to_utf16(text);
  DWORD written = 0;
  WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
}

void keep_window_open() {
  // A shell would be attached to the console too.
  DWORD process = 0;
  if (GetConsoleProcessList(&process, 1) != 1 || IsWindowVisible(GetConsoleWindow()) == 0) return;
  if (!is_console(handle_of(stdin)) || !is_console(handle_of(stderr))) return;
  write_text(stderr, "\nPress Enter to close this window.");
  std::getchar();
}

std::stop_source watch_interrupts(int exit_status) {
  handling().exit_status = exit_status;
  SetConsoleCtrlHandler(hear_interrupt, TRUE);
  return handling().interrupt;
}

void on_crash(void (*explain)(std::string_view cause)) {
  handling().explain = explain;
  prepare_thread_for_crash();
  SetUnhandledExceptionFilter(hear_crash);
  std::signal(SIGABRT, [](int) { handling().explain(crash_name(aborted)); });
}

void write_last_words(std::string_view text) {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD written = 0;
  std::array<wchar_t, 256> wide{};
  const int size =
      MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(), wide.size());
  if (size > 0 && WriteConsoleW(errors, wide.data(), static_cast<DWORD>(size), &written, nullptr) != 0) return;
  WriteFile(errors, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
}

void prepare_thread_for_crash() {
  ULONG spare = 64U << 10U;
  SetThreadStackGuarantee(&spare);
}

}  // namespace wayside::platform
