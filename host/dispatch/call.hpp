// The context of work: a Job for each top-level request, and a Call for each step of its chain.
#pragma once

#include <wayside/host.hpp>

#include "content/record.hpp"
#include "dispatch/answer.hpp"
#include "registry/registry.hpp"

namespace wayside::host {

class Engine;
struct Source;

enum class Operation {
  probe,
  describe,
  load,
  generate,
  open_session,
  query_session,
  encode,
  list_archive,
  read_archive
};

PluginRole role_of(Operation operation);
std::string_view to_string(Operation operation);

class Job {
 public:
  Job(Engine& engine, const CallOptions& options);

  [[nodiscard]] Engine& engine() const { return engine_; }
  [[nodiscard]] const Registry& registry() const { return *registry_; }
  [[nodiscard]] const Limits& limits() const { return registry_->limits(); }
  [[nodiscard]] const CallOptions& options() const { return options_; }
  [[nodiscard]] bool cancelled() const { return options_.cancel.stop_requested(); }
  Store& store() { return store_; }

  /// Counts requests against the budget, unless they would pass it.
  bool spend(std::uint64_t calls);
  /// Whether one more request goes into the trace, which would otherwise take gigabytes before `calls` ran out.
  bool may_trace() { return options_.trace && traced_++ < most_traced; }
  [[nodiscard]] std::uint64_t untraced() const { return std::max(traced_.load(), most_traced) - most_traced; }
  /// Only the outermost level that has reported is heard, so that a route's progress does not jump with each object.
  void progress(std::uint32_t level, double fraction, std::string_view stage);

  /// For an export: the request that gave the content.
  const Report* origin = nullptr;

 private:
  static constexpr std::uint64_t most_traced = 10'000;

  Engine& engine_;
  std::shared_ptr<const Registry> registry_;
  const CallOptions& options_;
  RecordStore store_;
  std::atomic<std::uint64_t> calls_{0};
  std::atomic<std::uint64_t> traced_{0};
  std::mutex progress_mutex_;
  std::uint32_t progress_level_ = UINT32_MAX;
};

/// What one plugin is doing: a link of the chain.
struct Task {
  Operation operation;
  const Candidate& candidate;
  std::string_view kind;
  bool guessing = false;
  Source* source = nullptr;           ///< For a loader or an archive.
  std::string_view name;              ///< The source's path, or an exporter's output.
  const Content* input = nullptr;     ///< Bytes in memory, or the content to export.
  const Parameters* given = nullptr;  ///< As the caller gave them.
  Content parameters;                 ///< As the plugin gets them.
  const Task* outer = nullptr;
};

/// Gathers the evidence of a plugin's call, or of the host's own work on behalf of one. A plugin's threads may share
/// it.
class Call : public wayside_call {
 public:
  /// The outermost context, whose relative paths start from `folder`.
  Call(Job& job, std::string_view folder);
  /// Host work for `parent`, with evidence of its own.
  Call(Call& parent, std::nullptr_t);
  /// A call into a plugin.
  Call(Call& parent, const Task& task);

  static Call& from(const wayside_call* call) { return const_cast<Call&>(static_cast<const Call&>(*call)); }

  [[nodiscard]] Job& job() const { return job_; }
  /// The innermost plugin's task. Null if only the embedder is above.
  [[nodiscard]] const Task* task() const { return task_; }
  /// How many plugin calls are above, this one included.
  [[nodiscard]] std::uint32_t level() const { return level_; }
  /// A path that the plugin or embedder gave, made absolute.
  [[nodiscard]] std::string absolute(std::string_view path) const;
  /// Fills in the plugin and the file that a diagnostic or error leaves out.
  void attribute(Location& location, std::string& plugin) const;

  void report(Diagnostic diagnostic);
  void depend(Dependency dependency);
  /// Takes on the evidence of a request that this call made, and gives its result.
  const Result<Content>& absorb(const Answer& answer);
  Result<void> place(std::span<const wayside_placement> placements);
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
  /// Gives what has been gathered, and starts afresh.
  Evidence take_evidence();

  // For the host, while no plugin is running in this call.
  Evidence& evidence() { return evidence_; }
  std::vector<Placement>& placements() { return placements_; }
  std::vector<Trace>& traces() { return traces_; }

 private:
  Job& job_;
  const Task* task_ = nullptr;
  std::uint32_t level_ = 0;
  std::string_view folder_;
  mutable std::mutex mutex_;
  std::size_t reported_ = 0;
  Evidence evidence_;
  std::vector<Placement> placements_;
  std::vector<Trace> traces_;
};

/// The host's side of `get_interface`.
const void* host_interface(const wayside_call* call, wayside_string name);

}  // namespace wayside::host
