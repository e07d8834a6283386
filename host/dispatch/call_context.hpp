// The context of one plugin's call, or of the host's own work on behalf of one.
#pragma once

#include "dispatch/answer.hpp"
#include "dispatch/request.hpp"
#include "dispatch/request_tree.hpp"

namespace wayside::host {

/// It gathers the call's evidence. A plugin's threads may share it.
class CallContext : public wayside_call {
 public:
  /// The outermost context, whose relative paths start from `folder`.
  CallContext(RequestTree& tree, std::string_view folder);
  /// Host work for `parent`, with evidence of its own.
  CallContext(CallContext& parent, std::nullptr_t);
  /// A call into a plugin.
  CallContext(CallContext& parent, const ChainLink& link);

  static CallContext& from(const wayside_call* call) {
    return const_cast<CallContext&>(static_cast<const CallContext&>(*call));
  }

  [[nodiscard]] RequestTree& tree() const { return tree_; }
  /// The innermost plugin's link. Null if only the embedder is above.
  [[nodiscard]] const ChainLink* link() const { return link_; }
  /// How many plugin calls are above, this one included.
  [[nodiscard]] std::uint32_t level() const { return level_; }
  /// Where relative paths start.
  [[nodiscard]] std::string_view folder() const { return folder_; }
  /// The inherited parameters that are in force.
  [[nodiscard]] const Parameters& inherited() const { return *inherited_; }
  /// A path that the plugin or embedder gave, made absolute.
  [[nodiscard]] std::string absolute(std::string_view path) const;
  /// Fills in the plugin and the file that a diagnostic or error leaves out.
  void attribute(Location& location, std::string& plugin) const;

  void report(Diagnostic diagnostic);
  void depend(Dependency dependency);
  /// Notes that `error` is a fault of the plugin, and gives it back.
  Error blame(Fault fault, Error error);
  /// Keeps the result out of the cache, since it met something that may not happen again.
  void taint();
  /// Takes on the evidence of a request that this call made, and gives its result.
  const Result<Content>& absorb(const Answer& answer);
  Result<void> place(std::span<const wayside_placement> placements);
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
  /// Gives what has been gathered, and starts afresh.
  Evidence take_evidence();

  // For the host, while no plugin is running in this call.
  /// `values` must outlive this.
  void inherit(const Parameters& values) { inherited_ = &values; }
  void take_traces(CallContext& inner);
  Evidence& evidence() { return evidence_; }
  std::vector<Placement>& placements() { return placements_; }
  std::vector<Trace>& traces() { return traces_; }

 private:
  RequestTree& tree_;
  const ChainLink* link_ = nullptr;
  std::uint32_t level_ = 0;
  std::string_view folder_;
  const Parameters* inherited_;
  mutable std::mutex mutex_;
  std::size_t reported_ = 0;
  Evidence evidence_;
  std::vector<Placement> placements_;
  std::vector<Trace> traces_;
};

/// Throws Failure if `caller` may not start another request: it is cancelled, too deep, or has made too many.
void admit(CallContext& caller);

/// The host's side of `get_interface`.
const void* host_interface(const wayside_call* call, wayside_string name);

}  // namespace wayside::host
