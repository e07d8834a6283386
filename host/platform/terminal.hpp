// The standard streams, Ctrl-C, and last words on a crash.
#pragma once

#include <cstdio>
#include <stop_token>
#include <string_view>

namespace wayside::platform {

/// Whether it is one that understands ANSI escape sequences.
bool is_terminal(std::FILE* stream);

/// `text` is UTF-8.
void write_text(std::FILE* stream, std::string_view text);

/// Windows gives a program that is started from the desktop a console, and closes that as the program ends. There, this
/// waits for Enter, so that a message can be read.
void keep_window_open();

/// Stops at the first Ctrl-C or other request to end, such as SIGTERM. The second ends the program with `exit_status`.
/// Call it once, before starting any thread.
std::stop_source watch_interrupts(int exit_status);

/// Has `explain` called on a thread that crashes, with a cause such as "Segmentation fault". The crash then goes on.
/// It may do only what a signal handler may.
void on_crash(void (*explain)(std::string_view cause));
/// Writes on standard error in a way that `explain` may.
void write_last_words(std::string_view text);
/// Lets `explain` run on this thread even if its stack overflows.
void prepare_thread_for_crash();

}  // namespace wayside::platform
