#include "dispatch/call_context.hpp"

#include "dispatch/engine.hpp"
#include "dispatch/sources.hpp"
#include "platform/message.hpp"
#include "platform/path.hpp"

namespace wayside::host {

namespace {

// A file of rubbish can have a fault on each of its millions of lines.
constexpr std::size_t most_reports = 10'000;

Transform transform_of(const wayside_placement& placement) {
  const double* a = placement.axes;
  Transform transform = Transform::translation({placement.origin[0], placement.origin[1], placement.origin[2]});
  if (std::all_of(a, a + 9, [](double part) { return part == 0; })) return transform;
  return {{a[0], a[1], a[2]}, {a[3], a[4], a[5]}, {a[6], a[7], a[8]}, transform.origin};
}

const Parameters& no_parameters() {
  static const Parameters none;
  return none;
}

}  // namespace

CallContext::CallContext(RequestTree& tree, std::string_view folder)
    : wayside_call{sizeof(wayside_call), 0, host_interface},
      tree_(tree),
      folder_(folder),
      inherited_(&no_parameters()) {}

CallContext::CallContext(CallContext& parent, std::nullptr_t)
    : wayside_call{sizeof(wayside_call), parent.level_, host_interface},
      tree_(parent.tree_),
      link_(parent.link_),
      level_(parent.level_),
      folder_(parent.folder_),
      inherited_(parent.inherited_) {}

CallContext::CallContext(CallContext& parent, const ChainLink& link) : CallContext(parent, nullptr) {
  link_ = &link;
  ++level_;
  if (link.source != nullptr) folder_ = link.source->type == FileType::folder ? link.name : parent_of(link.name);
}

std::string CallContext::absolute(std::string_view path) const { return absolute_path(folder_, path); }

void CallContext::attribute(Location& location, std::string& plugin) const {
  // What a chained call reported has been attributed already.
  if (link_ == nullptr || !plugin.empty()) return;
  plugin = link_->candidate.id();
  if (location.file.empty()) {
    location.file = link_->name;
  } else if (!is_absolute(location.file)) {
    location.file = absolute(location.file);
  }
}

void CallContext::report(Diagnostic diagnostic) {
  const std::scoped_lock lock(mutex_);
  if (++reported_ > most_reports) {
    // One for each severity survives the removal of repeats.
    diagnostic = {diagnostic.severity, concat("there are more problems than the ", most_reports, " that are listed")};
    attribute(diagnostic.location, diagnostic.plugin);
    const auto& list = evidence_.diagnostics;
    const auto recent = list.end() - std::min<std::ptrdiff_t>(3, std::ssize(list));
    if (std::find(recent, list.end(), diagnostic) != list.end()) return;
  }
  attribute(diagnostic.location, diagnostic.plugin);
  evidence_.diagnostics.push_back(std::move(diagnostic));
}

void CallContext::depend(Dependency dependency) {
  const std::scoped_lock lock(mutex_);
  if (evidence_.files.empty() || evidence_.files.back() != dependency) evidence_.files.push_back(std::move(dependency));
}

Error CallContext::blame(Fault fault, Error error) {
  const std::scoped_lock lock(mutex_);
  evidence_.fault = {fault, error.message};
  return error;
}

void CallContext::taint() {
  const std::scoped_lock lock(mutex_);
  evidence_.tainted = true;
}

void CallContext::take_traces(CallContext& inner) {
  std::move(inner.traces_.begin(), inner.traces_.end(), std::back_inserter(traces_));
}

const Result<Content>& CallContext::absorb(const Answer& answer) {
  const std::scoped_lock lock(mutex_);
  evidence_.add(answer.evidence);
  ++evidence_.calls;
  if (answer.trace) traces_.push_back(*answer.trace);
  return answer.result;
}

Result<void> CallContext::place(std::span<const wayside_placement> placements) {
  const std::scoped_lock lock(mutex_);
  const std::uint64_t most = tree_.limits().placements;
  if (placements.size() > most - placements_.size()) {
    return over_limit(Limit::placements, most, placements_.size() + placements.size(), "placements");
  }
  for (const wayside_placement& each : placements) {
    if (!is_record(each.reference) || detail::from_abi(each.reference->type) != Reference::type_name) {
      return Error{Status::invalid, "only a reference can be placed; register the content first"};
    }
  }
  // Room that is never used is never touched, and each move to a larger block touches a whole new one.
  if (const std::size_t needed = placements_.size() + placements.size(); needed > placements_.capacity()) {
    placements_.reserve(std::min<std::uint64_t>(most, needed * (needed < 65536 ? 16 : 2)));
  }
  for (const wayside_placement& each : placements) {
    placements_.push_back({Reference(Content::share(each.reference)),
                           transform_of(each),
                           {each.track_position, each.track_start, each.track_end},
                           static_cast<Role>(each.role),
                           each.tag});
  }
  return {};
}

Evidence CallContext::take_evidence() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(evidence_, {});
}

std::vector<Diagnostic> CallContext::diagnostics() const {
  const std::scoped_lock lock(mutex_);
  return evidence_.diagnostics;
}

void admit(CallContext& caller) {
  RequestTree& tree = caller.tree();
  const Limits& limits = tree.limits();
  if (tree.cancelled()) throw Failure({Status::cancelled, "cancelled"});
  if (caller.level() >= limits.depth) {
    Error error = over_limit(Limit::depth, limits.depth, caller.level() + 1, "levels of chained calls");
    Texts links;
    for (const ChainLink* link = caller.link(); link != nullptr && links.size() < 4; link = link->outer) {
      links.insert(links.begin(), link->candidate.id());
    }
    error.message += concat(" (the chain ends ", join(links, " -> "), ")");
    throw Failure(error);
  }
  if (!tree.spend(1)) throw Failure(over_limit(Limit::calls, limits.calls, limits.calls + 1, "chained requests"));
}

}  // namespace wayside::host
