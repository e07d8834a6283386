#include "cli/terminal.hpp"

#include <mutex>

#include <utf8proc.h>

#include "cli/command_line.hpp"
#include "platform/terminal.hpp"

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
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return size > 0 ? Character{static_cast<char32_t>(code), static_cast<std::size_t>(size)}
                  : Character{0xFFFD, 1, false};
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
  platform::write_text(stream, text);
}

/// It runs in a signal handler, so it allocates nothing.
void name_crashed_plugin(std::string_view cause) {
  const auto [plugin, source] = current_plugin_call();
  if (plugin.empty()) return;
  const auto write = [](std::initializer_list<std::string_view> pieces) {
    for (std::string_view text : pieces) {
      for (; !text.empty(); text.remove_prefix(first_character(text).size)) {
        const Character next = first_character(text);
        platform::write_last_words(next.is_printable() ? text.substr(0, next.size) : "?");
      }
    }
  };
  write({source.empty() ? "wayside" : source, ": error: the plugin '", plugin, "' crashed (", cause,
         "); with --isolate ", plugin, ", only that one request fails"});
  platform::write_last_words("\n");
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

void explain_crashes() { platform::on_crash(name_crashed_plugin); }

std::string short_path(std::string path) {
  static const std::string here = native_file_system()->working_folder() + "/";
  return path.starts_with(here) ? path.erase(0, here.size()) : path;
}

std::string line_for(Diagnostic diagnostic) {
  std::string& file = diagnostic.location.file;
  file = file.empty() ? "wayside" : short_path(file);
  return to_string(diagnostic);
}

std::stop_token cancel_on_interrupt() {
  static const std::stop_source source = platform::watch_interrupts(exit_interrupted);
  return source.get_token();
}

Progress::Progress(bool wanted)
    : wanted_(wanted && platform::is_terminal(stderr)), next_(std::chrono::steady_clock::now() + 300ms) {}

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
  std::fprintf(stderr, "\r\x1b[K%3.0f%% ", fraction * 100);
  platform::write_text(stderr, printable(stage.substr(0, shown)));
  screen().shows_progress = true;
}

CallOptions Progress::call_options() {
  return {cancel_on_interrupt(), [this](double fraction, std::string_view stage) { show(fraction, stage); }};
}

}  // namespace wayside::cli
