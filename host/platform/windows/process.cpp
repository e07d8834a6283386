#include "platform/process.hpp"

#include <cstdio>

#include <fcntl.h>
#include <io.h>

#include <wayside/result.hpp>

#include "platform/windows/launch.hpp"

// The C runtime's own splitting of the command line, which no header of MinGW's declares.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** variables, int expands, int* new_mode);

namespace wayside::platform {

// `argv` is in the user's code page, which cannot spell every name.
std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  // Output has the same bytes as on Linux.
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // Looking at an empty drive must not open a dialog.
  SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
  int count = 0;
  wchar_t** words = nullptr;
  wchar_t** variables = nullptr;
  int new_mode = 0;
  __wgetmainargs(&count, &words, &variables, 1, &new_mode);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(words[i]));
  return arguments;
}

// The limit on handles.
std::uint64_t most_open_files() { return std::uint64_t{1} << 24U; }

// Windows cannot replace a running program, so this one waits for the other.
void hand_over_to(std::vector<std::string> command) try {
  const Launched other = launch({std::move(command)});
  // Both hear Ctrl-C, and the other decides what it means.
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  WaitForSingleObject(other.process.get(), INFINITE);
  DWORD status = EXIT_FAILURE;
  GetExitCodeProcess(other.process.get(), &status);
  ExitProcess(status);
} catch (const Failure&) {
  return;
}

}  // namespace wayside::platform
