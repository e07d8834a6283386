// What a host and its worker say to each other. Both are the same library, so this is no public format.
//
// The host sends `start` once, then one call at a time. The worker answers a call with any number of callbacks, each
// of which waits for its `reply`, and ends it with `done`. Content that has crossed once in a call, either way, crosses
// again as a number: what an override passes through is never copied back.
//
// A load takes the probe along where it can. An override that passes its requests on gets the next plugin's result with
// its call, and says `took_ahead` when it asks for that. So an overridden load takes four messages, and not eight.
#pragma once

#include <functional>

#include "content/serializer.hpp"
#include "dispatch/answer.hpp"
#include "dispatch/request.hpp"
#include "platform/child_process.hpp"

namespace wayside::host {

enum class Message : std::uint8_t {
  // To the worker.
  start,
  call,
  query,
  close,
  reply,
  // To the host, with no reply.
  done,
  evidence,
  progress,
  close_session,
  // To the host: callbacks that take a request.
  probe,
  describe,
  load,
  generate,
  encode,
  register_content,
  open_session,
  // To the host: other callbacks.
  query_session,
  resolve,
  traverse,
  find,
  read,
  list,
  provenance,
  // To the host, with no reply: the call met a fault of the plugin, or something else that may not happen again.
  fault,
  took_ahead,
};

/// The number of a call to cancel, as it crosses the lifeline.
using CallNumberBytes = std::array<std::uint8_t, sizeof(std::uint64_t)>;

/// The other end has gone, or must be given up.
struct Hangup {
  std::string cause;  ///< Empty if it simply ended.
  Status status = Status::failed;
};

/// Messages over a connection, each after its length. Functions throw Hangup.
class Channel {
 public:
  /// `watch` runs whenever the connection times out or has given some bytes, and may throw.
  Channel(const platform::Connection& connection, std::uint64_t longest, std::function<void()> watch)
      : connection_(connection), longest_(longest), watch_(std::move(watch)) {}

  /// Starts a message, which goes out with the next `flush` or `receive`.
  Encoder write(Message kind);
  void flush();
  /// The decoder is valid until the next `receive`.
  std::pair<Message, Decoder> receive(Store& store);
  /// Both ends do so between calls.
  void forget_content();

 private:
  void end_message();
  void fill(std::uint64_t wanted);

  const platform::Connection& connection_;
  std::uint64_t longest_;
  std::function<void()> watch_;
  RecordTable table_;
  std::vector<std::uint8_t> out_;
  std::optional<std::size_t> open_message_;
  std::vector<std::uint8_t> in_;
  std::size_t in_start_ = 0;
  std::size_t in_end_ = 0;
};

/// Whether a load that a plugin asks for is its own request, unchanged, for the next plugin.
bool is_passed_on(const wayside_request& request, const ChainLink& link);

FileType read_file_type(Decoder& in);

void write_result(Encoder out, const Result<Content>& result);
Result<Content> read_result(Decoder& in);

/// Diagnostics and dependencies.
void write_evidence(Encoder out, const Evidence& evidence);
Evidence read_evidence(Decoder& in);

}  // namespace wayside::host
