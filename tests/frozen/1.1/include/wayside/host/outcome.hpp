// What an embedder's request gives: a result, and a report on how it came about.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <wayside/host/export.hpp>
#include <wayside/result.hpp>

namespace wayside {

enum class Verdict { skipped, declined, accepted, failed, answered, cached };

WAYSIDE_HOST_API std::string_view to_string(Verdict verdict);

/// How a plugin broke its contract, as opposed to refusing its input with a reason.
enum class Fault {
  none,
  unusable,       ///< Its library does not open, or lacks a table that its manifest declares.
  unimplemented,  ///< It declares a role, and has no function for that.
  exception,      ///< It let an exception out.
  bad_result,     ///< It gave invalid content, content of another type, or a failure with no reason.
  process_ended,  ///< Its worker crashed, or had to be stopped.
};

struct Trace;

/// What became of one candidate for a request.
struct TraceStep {
  std::string plugin;
  std::string kind;
  std::int32_t priority = 0;
  Verdict verdict = Verdict::skipped;
  std::string reason;
  double seconds = 0;
  std::vector<Trace> calls;  ///< The requests that it made in turn.
};

/// The record of one request's dispatch.
struct Trace {
  std::string request;  ///< Such as "load next object /objects/hut.b3d".
  double seconds = 0;
  std::vector<TraceStep> steps;  ///< Candidates in order, up to the one that settled it.
  std::vector<Trace> calls;      ///< Requests that the host made for it: parameters, archives, references.
};

namespace host {
struct Answer;
struct Reporter;
}  // namespace host

/// Cheap to copy. It outlives the host.
class WAYSIDE_HOST_API Report {
 public:
  Report() = default;

  /// The source as the request spelt it.
  [[nodiscard]] std::string_view name() const { return name_; }
  /// The plugin that answered or failed, at the top of its chain. Empty if none did.
  [[nodiscard]] std::string_view plugin() const;
  /// The resolved path of the source, if the request had one.
  [[nodiscard]] std::string_view source() const;
  /// The problems that were recovered from, at any depth, each once. A failure's reason is not among them.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const;
  /// Every path that was looked for, found or not, in order of name.
  [[nodiscard]] std::vector<std::string> dependencies() const;
  /// For a request that failed: the fault of a plugin that was the cause, if any.
  [[nodiscard]] Fault fault() const;
  /// Null unless CallOptions::trace asked for it.
  [[nodiscard]] const Trace* trace() const;

 private:
  friend struct host::Reporter;
  Report(std::shared_ptr<const host::Answer> answer, std::string name)
      : answer_(std::move(answer)), name_(std::move(name)) {}

  std::shared_ptr<const host::Answer> answer_;
  std::string name_;
};

/// What a request gives: a value or an error, together with the report on it.
template <class T>
class [[nodiscard]] Outcome : public Result<T>, public Report {
 public:
  Outcome(Result<T> result, Report report) : Result<T>(std::move(result)), Report(std::move(report)) {}
};

}  // namespace wayside
