#include "platform/child_process.hpp"

#include <array>
#include <csignal>
#include <random>
#include <sstream>

#include <wayside/result.hpp>

#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "platform/windows/launch.hpp"
// After windows.h.
#include <psapi.h>

namespace wayside::platform {

namespace {

/// Tells a child the numbers of its two handles.
constexpr const char* handles_variable = "WAYSIDE_CONNECTIONS";
constexpr DWORD pipe_bytes = 1U << 20U;

[[noreturn]] void end_with(DWORD code) {
  TerminateProcess(GetCurrentProcess(), code);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

struct Connection::System {
  /// One direction of a pipe.
  struct Transfer {
    Handle event{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
    OVERLAPPED state{};

    OVERLAPPED* begin() {
      state = {};
      state.hEvent = event.get();
      return &state;
    }
  };

  System(Handle end, DWORD milliseconds) : pipe(std::move(end)), patience(milliseconds) {}
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  ~System() {
    DWORD ignored = 0;
    if (is_writing) CancelIoEx(pipe.get(), &writing.state);
    if (is_writing) GetOverlappedResult(pipe.get(), &writing.state, &ignored, TRUE);
  }

  Handle pipe;
  DWORD patience;
  Transfer reading;
  Transfer writing;
  /// Nobody can tell how much of a cancelled write has arrived. So a write that outlasts the patience goes on from this
  /// copy, and the next one waits for it.
  std::vector<std::uint8_t> outgoing;
  bool is_writing = false;
};

struct ChildProcess::System : Launched {};

Connection::Connection() = default;
Connection::Connection(std::unique_ptr<System> system) : system_(std::move(system)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

std::optional<std::size_t> Connection::send(std::span<const std::uint8_t> bytes) const {
  System& own = *system_;
  const auto finish = [&] {
    DWORD put = 0;
    own.is_writing = false;
    return GetOverlappedResult(own.pipe.get(), &own.writing.state, &put, TRUE) != 0;
  };
  if (own.is_writing) {
    if (WaitForSingleObject(own.writing.event.get(), own.patience) == WAIT_TIMEOUT) return 0;
    if (!finish()) return std::nullopt;
  }
  const auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), pipe_bytes));
  own.outgoing.assign(bytes.data(), bytes.data() + count);
  if (WriteFile(own.pipe.get(), own.outgoing.data(), count, nullptr, own.writing.begin()) != 0) return count;
  if (GetLastError() != ERROR_IO_PENDING) return std::nullopt;
  own.is_writing = true;
  // A child may end as soon as it has sent its last bytes.
  if (own.patience == INFINITE && !finish()) return std::nullopt;
  return count;
}

std::optional<std::size_t> Connection::receive(std::span<std::uint8_t> into) const {
  System& own = *system_;
  const auto room = static_cast<DWORD>(std::min<std::size_t>(into.size(), pipe_bytes));
  if (ReadFile(own.pipe.get(), into.data(), room, nullptr, own.reading.begin()) == 0) {
    if (GetLastError() != ERROR_IO_PENDING) return std::nullopt;
    if (WaitForSingleObject(own.reading.event.get(), own.patience) == WAIT_TIMEOUT) {
      CancelIoEx(own.pipe.get(), &own.reading.state);
    }
  }
  DWORD got = 0;
  if (GetOverlappedResult(own.pipe.get(), &own.reading.state, &got, TRUE) != 0) return got;
  return GetLastError() == ERROR_OPERATION_ABORTED ? std::optional<std::size_t>(got) : std::nullopt;
}

void Connection::hang_up() const { DisconnectNamedPipe(system_->pipe.get()); }

ChildProcess::ChildProcess(std::vector<std::string> command, std::chrono::milliseconds patience) {
  // Only a named pipe can wait with a time-out. It has one instance, which is taken at once.
  const auto connect = [&](Connection& own) {
    std::random_device random;
    const std::wstring name =
        to_utf16(host::concat(R"(\\.\pipe\wayside-)", GetCurrentProcessId(), "-", random(), random()));
    Handle server(CreateNamedPipeW(name.c_str(),
                                   PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr));
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    Handle client(server ? CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inheritable, OPEN_EXISTING,
                                       FILE_FLAG_OVERLAPPED, nullptr)
                         : nullptr);
    if (!client)
      throw Failure(failed(host::concat("cannot start ", command.front(), ": ", error_text(GetLastError()))));
    own = Connection(std::make_unique<Connection::System>(std::move(server), static_cast<DWORD>(patience.count())));
    return client;
  };
  const Handle channel = connect(connections_.channel);
  const Handle lifeline = connect(connections_.lifeline);
  const std::string variable =
      host::concat(handles_variable, "=", HandleToULong(channel.get()), " ", HandleToULong(lifeline.get()));
  system_ = std::make_unique<System>(
      System{launch({std::move(command), true, {channel.get(), lifeline.get()}, to_utf16(variable)})});
}

ChildProcess::~ChildProcess() { end(); }

bool ChildProcess::wait(std::chrono::milliseconds patience) {
  if (!ending_ && WaitForSingleObject(system_->process.get(), static_cast<DWORD>(patience.count())) == WAIT_OBJECT_0)
    end();
  return has_ended();
}

const Ending& ChildProcess::end() {
  if (ending_) return *ending_;
  // A process that is already exiting keeps the status that it has.
  TerminateJobObject(system_->job.get(), CONTROL_C_EXIT);
  WaitForSingleObject(system_->process.get(), INFINITE);
  DWORD code = 0;
  if (GetExitCodeProcess(system_->process.get(), &code) == 0) return ending_.emplace();
  const std::string crash(crash_name(code));
  return ending_.emplace(crash.empty() ? Ending{static_cast<int>(code)} : Ending{std::nullopt, crash});
}

std::uint64_t ChildProcess::resident_bytes() const {
  // The process may be only a launcher, as the python.exe of a virtual environment is, so its children count too.
  struct {
    JOBOBJECT_BASIC_PROCESS_ID_LIST list;
    std::array<ULONG_PTR, 15> more;
  } members{};
  QueryInformationJobObject(system_->job.get(), JobObjectBasicProcessIdList, &members, sizeof members, nullptr);
  std::uint64_t total = 0;
  for (DWORD i = 0; i < members.list.NumberOfProcessIdsInList; ++i) {
    const auto id = static_cast<DWORD>(i == 0 ? members.list.ProcessIdList[0] : members.more.at(i - 1));
    const Handle member(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, FALSE, id));
    PROCESS_MEMORY_COUNTERS memory{};
    if (member && GetProcessMemoryInfo(member.get(), &memory, sizeof memory) != 0) total += memory.WorkingSetSize;
  }
  return total;
}

std::optional<Connections> connect_to_parent() {
  std::istringstream numbers(environment(handles_variable));
  SetEnvironmentVariableW(to_utf16(handles_variable).c_str(), nullptr);
  Connections connections;
  for (Connection* each : {&connections.channel, &connections.lifeline}) {
    ULONG number = 0;
    if (!(numbers >> number) || SetHandleInformation(ULongToHandle(number), HANDLE_FLAG_INHERIT, 0) == 0) {
      return std::nullopt;
    }
    *each = Connection(std::make_unique<Connection::System>(Handle(ULongToHandle(number)), INFINITE));
  }
  // A crash must end the process at once, with its cause, and not wait behind a dialog.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(
      [](EXCEPTION_POINTERS* crash) -> LONG { end_with(crash->ExceptionRecord->ExceptionCode); });
  std::signal(SIGABRT, [](int) { end_with(aborted); });
  return connections;
}

}  // namespace wayside::platform
