#include "cli/terminal.hpp"

#include <csignal>
#include <mutex>
#include <thread>

#include <unistd.h>

#include "cli/command_line.hpp"

namespace wayside::cli {

namespace {

using namespace std::chrono_literals;

struct Screen {
  std::mutex mutex;
  bool shows_progress = false;

  void clear_progress() {
    if (std::exchange(shows_progress, false)) std::fputs("\r\x1b[K", stderr);
  }
};

Screen& screen() {
  static Screen one;
  return one;
}

/// The bytes of the printable character that `text` starts with, or 0.
std::size_t printable_size(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
  if (byte(0) < 0x80) return byte(0) >= 0x20 && byte(0) != 0x7F ? 1 : 0;
  // C2 80 to C2 9F are control characters too.
  if (byte(0) < 0xC2 || byte(0) > 0xF4 || (byte(0) == 0xC2 && byte(1) < 0xA0)) return 0;
  if ((byte(0) == 0xE0 && byte(1) < 0xA0) || (byte(0) == 0xED && byte(1) > 0x9F) ||
      (byte(0) == 0xF0 && byte(1) < 0x90) || (byte(0) == 0xF4 && byte(1) > 0x8F)) {
    return 0;
  }
  const std::size_t size = byte(0) < 0xE0 ? 2 : byte(0) < 0xF0 ? 3 : 4;
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
  }
  return size;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t size = printable_size(text);
    if (size > 0) {
      safe += text.substr(0, size);
    } else {
      const auto byte = static_cast<unsigned char>(text.front());
      safe += {'\\', 'x', "0123456789abcdef"[byte >> 4U], "0123456789abcdef"[byte & 15U]};
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return safe;
}

std::stop_source watch_signals() {
  // Past a file size limit, a write should fail like any other and be cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread([signals, source] {
    int number = 0;
    sigwait(&signals, &number);
    source.request_stop();
    sigwait(&signals, &number);
    _exit(exit_interrupted);
  }).detach();
  return source;
}

}  // namespace

void print_line(std::FILE* stream, std::string_view line) {
  const std::string text = printable(line) + '\n';
  const std::scoped_lock lock(screen().mutex);
  screen().clear_progress();
  // Where both streams go to one place, lines must keep their order.
  if (stream == stderr) std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stream);
}

std::string line_for(Diagnostic diagnostic) {
  static const std::string here = native_file_system()->working_folder() + "/";
  std::string& file = diagnostic.location.file;
  if (file.starts_with(here)) file.erase(0, here.size());
  if (file.empty()) file = "wayside";
  return to_string(diagnostic);
}

std::stop_token cancel_on_interrupt() {
  static const std::stop_source source = watch_signals();
  return source.get_token();
}

Progress::Progress(bool wanted)
    : wanted_(wanted && isatty(STDERR_FILENO) != 0), next_(std::chrono::steady_clock::now() + 300ms) {}

Progress::~Progress() {
  const std::scoped_lock lock(screen().mutex);
  screen().clear_progress();
}

void Progress::show(double fraction, std::string_view stage) {
  if (!wanted_) return;
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(screen().mutex);
  if (now < next_) return;
  next_ = now + 100ms;
  std::fprintf(stderr, "\r\x1b[K%3.0f%% %s", fraction * 100, printable(stage.substr(0, 60)).c_str());
  screen().shows_progress = true;
}

CallOptions Progress::call_options() {
  return {cancel_on_interrupt(), [this](double fraction, std::string_view stage) { show(fraction, stage); }};
}

}  // namespace wayside::cli
