#include "platform/windows/launch.hpp"

#include <memory>

#include <wayside/result.hpp>

#include "platform/message.hpp"

namespace wayside::platform {

namespace {

/// As the C runtime splits a command line: backslashes are doubled only before a quote.
void append_argument(std::wstring& line, const std::wstring& argument) {
  line += line.empty() ? L"\"" : L" \"";
  std::size_t backslashes = 0;
  for (const wchar_t c : argument) {
    if (c == L'"') line.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    line += c;
  }
  line.append(backslashes, L'\\').push_back(L'"');
}

std::wstring environment_with(const std::wstring& variable) {
  const std::unique_ptr<wchar_t, BOOL (*)(wchar_t*)> own(GetEnvironmentStringsW(), FreeEnvironmentStringsW);
  std::wstring block = variable.empty() ? variable : variable + L'\0';
  for (const wchar_t* each = own.get(); each != nullptr && *each != L'\0'; each += wcslen(each) + 1) {
    block.append(each).push_back(L'\0');
  }
  return block + L'\0';
}

/// Null if this process has no such stream.
Handle inheritable_stream(DWORD which) {
  HANDLE copy = nullptr;
  const HANDLE stream = GetStdHandle(which);  // NOLINT(misc-misplaced-const)
  if (stream == nullptr || stream == INVALID_HANDLE_VALUE) return {};
  DuplicateHandle(GetCurrentProcess(), stream, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
  return Handle(copy);
}

}  // namespace

Launched launch(Launch what) {
  const auto require = [&](bool done) {
    if (done) return;
    const DWORD code = GetLastError();
    throw Failure(failed(host::concat("cannot start ", what.command.front(), ": ", error_text(code))));
  };
  Launched launched{Handle(CreateJobObjectW(nullptr, nullptr)), {}};
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  require(SetInformationJobObject(launched.job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) != 0);

  const Handle input = what.background ? Handle() : inheritable_stream(STD_INPUT_HANDLE);
  const Handle output = inheritable_stream(STD_OUTPUT_HANDLE);
  const Handle errors = inheritable_stream(STD_ERROR_HANDLE);
  for (const Handle* stream : {&input, &output, &errors}) {
    if (*stream) what.handles.push_back(stream->get());
  }
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = input.get();
  start.StartupInfo.hStdOutput = output.get();
  start.StartupInfo.hStdError = errors.get();

  // Without a list, a child would also get the pipes that another thread has just made for another child.
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) != 0);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, void (*)(LPPROC_THREAD_ATTRIBUTE_LIST)> list(
      start.lpAttributeList, DeleteProcThreadAttributeList);
  const bool inherits = !what.handles.empty();
  require(!inherits || UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                 static_cast<void*>(what.handles.data()),
                                                 what.handles.size() * sizeof(HANDLE), nullptr, nullptr) != 0);

  const std::wstring program = usual_path(what.command.front());
  std::wstring line;
  append_argument(line, program);
  for (std::size_t i = 1; i < what.command.size(); ++i) append_argument(line, to_utf16(what.command[i]));
  std::wstring variables = environment_with(what.variable);
  DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  if (what.background) flags |= CREATE_NEW_PROCESS_GROUP;
  // A game has no console, and each of its workers would open one.
  if (what.background && GetConsoleWindow() == nullptr) flags |= CREATE_NO_WINDOW;
  PROCESS_INFORMATION made{};
  require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, inherits ? TRUE : FALSE, flags,
                         variables.data(), nullptr, &start.StartupInfo, &made) != 0);
  launched.process = Handle(made.hProcess);
  const Handle thread(made.hThread);
  if (AssignProcessToJobObject(launched.job.get(), made.hProcess) == 0) {
    const DWORD code = GetLastError();
    TerminateProcess(made.hProcess, CONTROL_C_EXIT);
    SetLastError(code);
    require(false);
  }
  ResumeThread(thread.get());
  return launched;
}

}  // namespace wayside::platform
