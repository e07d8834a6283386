#include "dispatch/call.hpp"

#include "dispatch/sources.hpp"
#include "engine.hpp"
#include "files/path.hpp"
#include "message.hpp"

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

}  // namespace

PluginRole role_of(Operation operation) {
  using enum PluginRole;
  constexpr std::array roles{loader, loader, loader, generator, session, session, exporter, archive, archive};
  return roles[static_cast<std::size_t>(operation)];
}

std::string_view to_string(Operation operation) {
  constexpr std::array names{"probe", "describe", "load", "generate", "open", "query", "export", "list", "unpack"};
  return names[static_cast<std::size_t>(operation)];
}

Job::Job(Engine& engine, const CallOptions& options)
    : engine_(engine), registry_(engine.registry()), options_(options), store_(registry_->limits(), engine.census()) {}

bool Job::spend(std::uint64_t calls) {
  if (calls_.fetch_add(calls, std::memory_order_relaxed) + calls <= limits().calls) return true;
  calls_.fetch_sub(calls, std::memory_order_relaxed);
  return false;
}

void Job::progress(std::uint32_t level, double fraction, std::string_view stage) {
  if (!options_.progress || !(fraction >= 0)) return;
  const std::scoped_lock lock(progress_mutex_);
  if (level > progress_level_) return;
  progress_level_ = level;
  options_.progress(std::min(fraction, 1.0), stage);
}

Call::Call(Job& job, std::string_view folder)
    : wayside_call{sizeof(wayside_call), 0, host_interface}, job_(job), folder_(folder) {}

Call::Call(Call& parent, std::nullptr_t)
    : wayside_call{sizeof(wayside_call), parent.level_, host_interface},
      job_(parent.job_),
      task_(parent.task_),
      level_(parent.level_),
      folder_(parent.folder_) {}

Call::Call(Call& parent, const Task& task) : Call(parent, nullptr) {
  task_ = &task;
  ++level_;
  if (task.source != nullptr) folder_ = task.source->type == FileType::folder ? task.name : parent_of(task.name);
}

std::string Call::absolute(std::string_view path) const { return absolute_path(folder_, path); }

void Call::attribute(Location& location, std::string& plugin) const {
  // What a chained call reported has been attributed already.
  if (task_ == nullptr || !plugin.empty()) return;
  plugin = task_->candidate.id();
  if (location.file.empty()) {
    location.file = task_->name;
  } else if (!location.file.starts_with('/')) {
    location.file = absolute(location.file);
  }
}

void Call::report(Diagnostic diagnostic) {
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

void Call::depend(Dependency dependency) {
  const std::scoped_lock lock(mutex_);
  if (evidence_.files.empty()) evidence_.files.reserve(4);
  if (evidence_.files.empty() || evidence_.files.back() != dependency) evidence_.files.push_back(std::move(dependency));
}

const Result<Content>& Call::absorb(const Answer& answer) {
  const std::scoped_lock lock(mutex_);
  evidence_.add(answer.evidence);
  ++evidence_.calls;
  if (answer.trace) traces_.push_back(*answer.trace);
  return answer.result;
}

Result<void> Call::place(std::span<const wayside_placement> placements) {
  const std::scoped_lock lock(mutex_);
  const std::uint64_t most = job_.limits().placements;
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

Evidence Call::take_evidence() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(evidence_, {});
}

std::vector<Diagnostic> Call::diagnostics() const {
  const std::scoped_lock lock(mutex_);
  return evidence_.diagnostics;
}

}  // namespace wayside::host
