#include "dispatch/answer.hpp"

#include <set>
#include <unordered_set>

namespace wayside {

namespace host {

namespace {

void remove_repeated(std::vector<Diagnostic>& list) {
  if (list.size() < 2) return;
  const auto hash = [](const Diagnostic* each) {
    return std::hash<std::string>()(each->message) * 31 + std::hash<std::string>()(each->location.file) +
           each->location.line + each->location.offset.value_or(0);
  };
  const auto equal = [](const Diagnostic* a, const Diagnostic* b) { return *a == *b; };
  std::unordered_set<const Diagnostic*, decltype(hash), decltype(equal)> seen(list.size(), hash, equal);
  std::size_t kept = 0;
  for (Diagnostic& each : list) {
    if (seen.contains(&each)) continue;
    if (&list[kept] != &each) list[kept] = std::move(each);
    seen.insert(&list[kept++]);
  }
  list.resize(kept);
}

void remove_repeated(std::vector<Dependency>& list) {
  if (list.size() < 2) return;
  // A file that was read comes before a mere lookup of it, which then adds nothing.
  std::sort(list.begin(), list.end(), [](const Dependency& a, const Dependency& b) {
    if (a.lookup != b.lookup) return a.lookup < b.lookup;
    return std::tie(a.contents.type, a.contents.version) > std::tie(b.contents.type, b.contents.version);
  });
  const auto covered = [](const Dependency& first, const Dependency& later) {
    return first.lookup == later.lookup && (later.contents.type == FileType::missing || first == later);
  };
  list.erase(std::unique(list.begin(), list.end(), covered), list.end());
}

template <class Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  // Asking for one file many times must not pile up copies of its evidence.
  if (list.size() > 1024 && list.size() + more.size() > list.capacity()) {
    remove_repeated(list);
    list.reserve(2 * list.size());
  }
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

void Evidence::add(const Evidence& other) {
  append(diagnostics, other.diagnostics);
  used |= other.used;
  add_unheard(other);
}

void Evidence::add_unheard(const Evidence& other) {
  append(files, other.files);
  calls += other.calls;
  height = std::max(height, other.height);
  tainted = tainted || other.tainted;
  plugins |= other.plugins;
  consulted |= other.consulted;
  if (other.fault) fault = other.fault;
}

void Evidence::remove_repeats() {
  remove_repeated(diagnostics);
  remove_repeated(files);
}

}  // namespace host

std::string_view to_string(Verdict verdict) {
  constexpr std::array names{"skipped", "declined", "accepted", "failed", "answered", "cached"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string_view Report::plugin() const { return answer_ ? answer_->plugin : std::string_view(); }
std::string_view Report::source() const { return answer_ ? answer_->source.path() : std::string_view(); }
const Trace* Report::trace() const { return answer_ ? answer_->trace.get() : nullptr; }

Fault Report::fault() const {
  return answer_ && !answer_->result ? answer_->evidence.fault_behind(answer_->result.error()) : Fault::none;
}

std::span<const Diagnostic> Report::diagnostics() const {
  return answer_ ? answer_->evidence.diagnostics : std::span<const Diagnostic>();
}

std::vector<std::string> Report::dependencies() const {
  if (!answer_) return {};
  std::set<std::string_view> paths;
  for (const host::Dependency& each : answer_->evidence.files) {
    paths.insert(each.lookup->name());
  }
  return {paths.begin(), paths.end()};
}

}  // namespace wayside
