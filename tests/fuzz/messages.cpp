// The target for what a host and its worker say to each other, which host/isolation/protocol.hpp describes.
//
// An input's first line names the conversation. In `serve` the other lines are a host's messages to a real worker, and
// in `load`, `session` and `archive` a worker's to a real host. A message is a line of words: 12 is a number, 'abc a
// text with its length, and x00ff those bytes. Other words are remarks.
#include <charconv>
#include <sstream>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <wayside/plugin.hpp>

#include "isolation/worker.hpp"
#include "platform/child_process.hpp"
#include "targets.hpp"
#include "testbed.hpp"

namespace wayside::fuzz {

namespace {

/// libFuzzer sees no coverage in a child process, so each distinct answer counts as some.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t, 4096> answers_seen;

std::string number(std::uint64_t value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }
std::string text(std::string_view value) { return number(value.size()).append(value); }

std::string encode_word(std::string_view word) {
  if (word.starts_with('\'')) return text(word.substr(1));
  if (std::uint64_t value = 0; std::from_chars(word.data(), word.data() + word.size(), value).ec == std::errc()) {
    return number(value);
  }
  std::string bytes;
  for (std::size_t at = 1; word.starts_with('x') && at + 1 < word.size(); at += 2) {
    std::uint8_t byte = 0;
    std::from_chars(&word[at], &word[at] + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string encode(std::istream& lines) {
  std::string messages;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string message;
    for (std::string word; words >> word;) message += encode_word(word);
    if (!message.empty()) messages += text(message);
  }
  return messages;
}

/// Something for a worker's callbacks to reach.
class Echo final : public v1::IPlugin {
  class Session final : public v1::ISession {
    Result<Content> query(v1::IHost& host, const Parameters& /*query*/) override { return make_bytes(host, "echo"); }
  };
  Result<std::unique_ptr<v1::ISession>> open_session(v1::IHost& /*host*/, const Request& /*request*/) override {
    return std::unique_ptr<v1::ISession>(std::make_unique<Session>());
  }
  Result<Content> generate(v1::IHost& host, const Request& /*request*/) override { return make_bytes(host, "echo"); }
  Result<Bytes> encode(v1::IHost& host, const Request& /*request*/) override { return make_bytes(host, "echo"); }
};

constexpr const char* echo_manifest = R"(
format = 1
id = "echo"
version = "1.0.0"
generator = [{ name = "echo", kind = "bytes" }]
session = [{ name = "echo", kind = "bytes" }]
exporter = [{ extensions = ["echo"], kinds = ["bytes"] }]
)";

HostOptions scripted_options() {
  HostOptions options = options_with({"bve-object"});
  options.linked_plugins.push_back({echo_manifest, plugin_entry<Echo>});
  options.plugin_folders.emplace_back("tests/fuzz/scripted");
  options.configuration->plugins["scripted"].isolate = true;
  options.files->write("/input.scripted", as_bytes("input")).value();
  return options;
}

/// The worker that the host finds beside this program is scripted/worker.c.
bool speak_as_worker(std::string_view conversation, const std::string& messages) {
  static const HostOptions options = scripted_options();
  // A host that wants more is offered an endless message, so that it hangs up without waiting.
  const MemoryFile script(messages + number(UINT64_MAX));
  setenv("WAYSIDE_SCRIPT", script.path().c_str(), 1);

  Host host(options);
  const CallOptions watched{.progress = [](double, std::string_view) {}};
  bool answered = false;
  if (conversation == "session") {
    auto session = host.open_session({.kind = "scripted"});
    answered = session && session->query({{"step", 1}}, watched);
  } else if (conversation == "archive") {
    answered = static_cast<bool>(host.load({.source = "/input.scripted/inner.csv", .kind = "object"}));
  } else {
    answered = static_cast<bool>(host.load({.source = "/input.scripted"}, watched));
  }
  host.poll_changes();
  return answered;
}

std::string start_message() {
  const Limits limits = small_limits();
  return text(number(0) + text(version()) + text("bve-object") + text(pin_plugin("bve-object")) +
              text(std::filesystem::absolute("tests/fuzz/companions").string()) +
              std::string(reinterpret_cast<const char*>(&limits), sizeof limits));
}

[[noreturn]] void become_worker(int channel, int lifeline, int errors) {
  dup2(errors, STDERR_FILENO);
  lifeline = fcntl(lifeline, F_DUPFD, platform::child_lifeline + 1);
  dup2(channel, platform::child_channel);
  dup2(lifeline, platform::child_lifeline);
  _exit(host::run_worker());
}

/// A worker may refuse a message and end, but must not crash.
bool speak_as_host(const std::string& messages) {
  static const std::string start = start_message();
  std::array<int, 2> channel{};
  std::array<int, 2> lifeline{};
  for (auto* ends : {&channel, &lifeline}) require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends->data()) == 0, "no socket");
  const std::string all = start + messages;
  send(channel[0], all.data(), all.size(), MSG_DONTWAIT);
  shutdown(channel[0], SHUT_WR);

  const MemoryFile errors;
  const pid_t worker = fork();
  require(worker >= 0, "cannot start a worker");
  if (worker == 0) {
    close(channel[0]);
    close(lifeline[0]);
    become_worker(channel[1], lifeline[1], errors.descriptor());
  }
  close(channel[1]);
  close(lifeline[1]);
  std::string answers;
  std::array<char, 4096> block{};
  for (ssize_t count = -1; count != 0;) {
    count = read(channel[0], block.data(), block.size());
    if (count > 0) answers.append(block.data(), static_cast<std::size_t>(count));
    if (count < 0 && errno != EINTR) break;
  }
  int status = 0;
  while (waitpid(worker, &status, 0) < 0) require(errno == EINTR, "the worker is lost");
  close(channel[0]);
  close(lifeline[0]);

  const std::string said = file_bytes(errors.path());
  require(WIFEXITED(status) && (said.empty() || said.starts_with("wayside-worker: ")), "the worker crashed\n" + said);
  answers_seen[(said.size() * 61 + answers.size() / 8) % answers_seen.size()] = 1;
  constexpr std::uint64_t done = 5;
  return WEXITSTATUS(status) == EXIT_SUCCESS && answers.find(number(done) + number(WAYSIDE_OK)) != std::string::npos;
}

}  // namespace

bool read_messages(std::string_view input) {
  std::istringstream lines{std::string(input)};
  std::string conversation;
  std::getline(lines, conversation);
  return conversation == "serve" ? speak_as_host(encode(lines)) : speak_as_worker(conversation, encode(lines));
}

}  // namespace wayside::fuzz
