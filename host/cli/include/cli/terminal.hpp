// The terminal: messages, progress and Ctrl-C.
#pragma once

#include <chrono>
#include <cstdio>

#include <wayside/host.hpp>

namespace wayside::cli {

/// Control characters, those that reorder or break a line, and bytes that are not UTF-8 become `\xNN`, so a file's name
/// or contents can neither drive a terminal nor forge a line.
std::string printable(std::string_view text);

/// Prints one line, made printable. Any thread may call it.
void print_line(std::FILE* stream, std::string_view line);
/// Prints one line of JSON on standard output. The same characters become `\uNNNN`, which leaves its value as it was.
void print_json_line(std::string_view json);

/// From here on, a crash in a plugin first says which one it was, and on which file.
void explain_crashes();

/// A file under the working folder, named from there.
std::string short_path(std::string path);
/// `file:line: severity: message`, with the short path.
std::string line_for(Diagnostic diagnostic);

/// Stops at the first Ctrl-C, SIGTERM or SIGHUP; the second ends the program. Call it before starting any thread.
std::stop_token cancel_on_interrupt();

/// A progress line on standard error, if that is a terminal and the work proves long.
class Progress {
 public:
  explicit Progress(bool wanted);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Any thread may call it.
  void show(double fraction, std::string_view stage);
  /// Options for a request that shows here and that Ctrl-C cancels.
  CallOptions call_options();

 private:
  bool wanted_;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace wayside::cli
