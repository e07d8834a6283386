#include "cli/terminal.hpp"

#include <csignal>
#include <mutex>
#include <thread>

#include <fcntl.h>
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

struct Character {
  char32_t code;
  std::size_t size = 1;
  bool valid = true;

  [[nodiscard]] bool is_printable() const {
    // U+2028 to U+202E and U+2066 to U+2069 end a line or change its direction.
    return valid && code >= 0x20 && (code < 0x7F || code > 0x9F) && (code < 0x2028 || code > 0x202E) &&
           (code < 0x2066 || code > 0x2069);
  }
};

Character first_character(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
  constexpr Character invalid{0xFFFD, 1, false};
  if (byte(0) < 0x80) return {byte(0)};
  if (byte(0) < 0xC2 || byte(0) > 0xF4) return invalid;
  const std::size_t size = byte(0) < 0xE0 ? 2 : byte(0) < 0xF0 ? 3 : 4;
  char32_t code = byte(0) & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return invalid;
    code = code << 6U | (byte(i) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  return overlong || (code >= 0xD800 && code <= 0xDFFF) || code > 0x10FFFF ? invalid : Character{code, size};
}

void append_hex(std::string& text, std::string_view prefix, char32_t number, unsigned digits) {
  text += prefix;
  while (digits-- > 0) text += "0123456789abcdef"[number >> (4 * digits) & 15U];
}

void put(std::FILE* stream, const std::string& text) {
  const std::scoped_lock lock(screen().mutex);
  screen().clear_progress();
  // Where both streams go to one place, lines must keep their order.
  if (stream == stderr) std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stream);
}

std::stop_source watch_signals() {
  // Past a file size limit, a write should fail like any other and be cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // A blocked signal arrives even if it is ignored, as this one is under nohup.
  struct sigaction hangup{};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  try {
    std::thread([signals, source] {
      int number = 0;
      sigwait(&signals, &number);
      source.request_stop();
      sigwait(&signals, &number);
      _exit(exit_interrupted);
    }).detach();
  } catch (const std::system_error&) {
    // With no thread to spare, a signal ends the program at once.
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  }
  return source;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.is_printable()) {
      safe += text.substr(0, next.size);
    } else {
      for (const char byte : text.substr(0, next.size)) append_hex(safe, "\\x", static_cast<unsigned char>(byte), 2);
    }
    text.remove_prefix(next.size);
  }
  return safe;
}

void print_line(std::FILE* stream, std::string_view line) { put(stream, printable(line) + '\n'); }

void print_json_line(std::string_view json) {
  if (json.ends_with('\n')) json.remove_suffix(1);
  std::string safe;
  while (!json.empty()) {
    const Character next = first_character(json);
    if (next.is_printable() || next.code == '\n' || next.code == '\t') {
      safe += json.substr(0, next.size);
    } else {
      append_hex(safe, "\\u", next.code, 4);
    }
    json.remove_prefix(next.size);
  }
  put(stdout, safe + '\n');
}

void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // It takes the lowest free number. Being read-only, it refuses output as the closed stream would.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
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
  std::size_t shown = 0;
  while (shown < std::min<std::size_t>(stage.size(), 60)) shown += first_character(stage.substr(shown)).size;
  std::fprintf(stderr, "\r\x1b[K%3.0f%% %s", fraction * 100, printable(stage.substr(0, shown)).c_str());
  screen().shows_progress = true;
}

CallOptions Progress::call_options() {
  return {cancel_on_interrupt(), [this](double fraction, std::string_view stage) { show(fraction, stage); }};
}

}  // namespace wayside::cli
