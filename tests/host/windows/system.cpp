#include "host/system.hpp"

#include <memory>

#include <windows.h>

namespace wayside::testing {

namespace {

std::unique_ptr<void, BOOL (*)(HANDLE)> open_process(int process) {
  return {OpenProcess(SYNCHRONIZE | PROCESS_TERMINATE, FALSE, static_cast<DWORD>(process)), CloseHandle};
}

}  // namespace

int own_process() { return static_cast<int>(GetCurrentProcessId()); }

bool process_exists(int process) {
  const auto handle = open_process(process);
  return handle && WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT;
}

void kill_process(int process) {
  const auto handle = open_process(process);
  TerminateProcess(handle.get(), 9);
  WaitForSingleObject(handle.get(), INFINITE);
}

void Variable::set(const std::optional<std::string>& value) const { _putenv_s(name_, value.value_or("").c_str()); }

}  // namespace wayside::testing
