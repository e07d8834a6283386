#include "isolation/worker_process.hpp"

#include <bit>

#include <wayside/host/file_system.hpp>

#include "isolation/worker.hpp"
#include "platform/folders.hpp"
#include "platform/message.hpp"
#include "registry/later.hpp"

namespace wayside::host {

namespace {

constexpr std::chrono::milliseconds look_interval(20);
constexpr std::chrono::milliseconds grace(2000);
// Windows looks for a program's DLLs only beside it.
constexpr std::string_view worker_program = platform::is_windows ? "wayside-worker.exe" : "wayside/wayside-worker";

std::string beside_library(std::string_view name) {
  for (const std::string& folder : platform::installed_library_folders()) {
    std::string path = concat(folder, "/", name);
    if (native_file_system()->status(path).type == FileType::file) return path;
  }
  throw Failure(failed(concat("cannot isolate plugins: ", name, " is missing beside the host library")));
}

Texts worker_command(const PluginInfo& plugin) {
  const Texts& pythons = settings_in(plugin.later).pythons;
  if (pythons.empty()) return {beside_library(worker_program)};
  Texts roles;
  for (const Capability& capability : plugin.capabilities) roles.emplace_back(to_string(capability.role));
  Texts command{pythons.front(), beside_library("wayside/python/wayside_worker.py"), plugin.library, join(roles, ",")};
  command.insert(command.end(), pythons.begin() + 1, pythons.end());
  return command;
}

}  // namespace

WorkerProcess::WorkerProcess(const PluginInfo& plugin, const Limits& limits)
    : limits_(limits),
      child_(worker_command(plugin), look_interval),
      channel_(child_.connections().channel, limits.worker_bytes, [this] { watch(); }) {}

WorkerProcess::~WorkerProcess() {
  child_.connections().channel.hang_up();
  child_.wait(grace);
}

std::uint64_t WorkerProcess::begin_call(std::stop_token cancel) {
  cancel_ = std::move(cancel);
  used_ = {};
  give_up_at_.reset();
  resume_clock();
  return ++calls_;
}

void WorkerProcess::watch() {
  // This runs at least once in each interval. A much longer gap means that the host was suspended, which is no fault of
  // the worker's.
  const auto now = Clock::now();
  used_ += std::min<Clock::duration>(now - std::exchange(last_tick_, now), 5 * look_interval);
  if (!give_up_at_ && cancel_.stop_requested()) {
    give_up_at_ = used_ + grace;
    (void)child_.connections().lifeline.send(std::bit_cast<CallNumberBytes>(calls_));
  }
  if (now < next_look_) return;
  next_look_ = now + look_interval / 2;
  if (give_up_at_ && used_ > *give_up_at_) throw Hangup{"was stopped, since it went on after it was cancelled"};
  if (std::chrono::duration<double>(used_).count() > limits_.worker_seconds) {
    throw Hangup{concat("was stopped, since it gave no answer in ", to_string(Value(limits_.worker_seconds)),
                        " s; if it needs longer, raise limits.worker_seconds in the configuration"),
                 Status::over_limit};
  }
  if (child_.resident_bytes() > limits_.worker_bytes) {
    throw Hangup{concat("was stopped, since it used more than ", limits_.worker_bytes,
                        " bytes of memory; if it needs more, raise limits.worker_bytes in the configuration"),
                 Status::over_limit};
  }
}

Error WorkerProcess::finish(const Hangup& hangup) {
  if (hangup.cause.empty()) child_.wait(grace);
  const platform::Ending& ending = child_.end();
  if (!hangup.cause.empty()) return {hangup.status, hangup.cause};
  if (ending.exit_status == worker_out_of_memory) return {Status::over_limit, "ran out of memory"};
  if (ending.exit_status == worker_lacks_numpy) {
    return failed("needs Python 3.10 or later with NumPy; install them, or set WAYSIDE_PYTHON to a Python that has it");
  }
  if (ending.exit_status) return failed(concat("ended its process with exit status ", *ending.exit_status));
  return failed(ending.crash.empty() ? "ended without an answer" : concat("crashed (", ending.crash, ")"));
}

}  // namespace wayside::host
