#include "platform/attempt.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "platform/child_process.hpp"
#include "platform/folders.hpp"

namespace wayside::platform {

namespace {

using namespace std::chrono_literals;

// A message is one of these, a text, and a zero byte. The first is an empty note.
constexpr char note_mark = 'n';
constexpr char result_mark = 'r';
constexpr std::size_t longest_text = 2000;

void send_text(const Connection& channel, char mark, const std::string& text) {
  const std::string message = mark + text.substr(0, std::min(text.find('\0'), longest_text)) + '\0';
  for (std::span rest(reinterpret_cast<const std::uint8_t*>(message.data()), message.size()); !rest.empty();) {
    rest = rest.subspan(channel.send(rest).value_or(rest.size()));
  }
}

}  // namespace

Attempt attempt_apart(std::vector<std::string> arguments, double seconds) {
  using std::chrono::steady_clock;
  std::fflush(nullptr);
  arguments.insert(arguments.begin(), own_program());
  ChildProcess child(std::move(arguments), 20ms);
  Attempt attempt;
  std::optional<steady_clock::time_point> begun;
  std::string message;
  std::array<std::uint8_t, 4096> buffer{};
  while (const auto count = child.connections().channel.receive(buffer)) {
    for (const std::uint8_t byte : std::span(buffer).first(*count)) {
      if (byte != 0) {
        if (message.size() <= longest_text) message += static_cast<char>(byte);
        continue;
      }
      if (!begun) begun = steady_clock::now();
      if (message.starts_with(result_mark)) return {message.substr(1)};
      if (message.starts_with(note_mark)) attempt.last_note = message.substr(1);
      message.clear();
    }
    attempt.timed_out = begun && std::chrono::duration<double>(steady_clock::now() - *begun).count() > seconds;
    if (attempt.timed_out) return attempt;
  }
  child.wait(2s);
  attempt.ending = child.end();
  return attempt;
}

void serve_attempt(const std::function<std::string(const Note&)>& work) {
  const std::optional<Connections> parent = connect_to_parent();
  if (!parent) return;
  // Work that hangs must not outlive the parent.
  const std::jthread watcher([&] {
    for (std::array<std::uint8_t, 1> notice{}; parent->lifeline.receive(notice);) {
    }
    std::_Exit(EXIT_FAILURE);
  });
  std::mutex sending;
  const Note note = [&](const std::string& text) {
    const std::scoped_lock lock(sending);
    send_text(parent->channel, note_mark, text);
  };
  note("");
  [&]() noexcept { send_text(parent->channel, result_mark, work(note)); }();
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace wayside::platform
