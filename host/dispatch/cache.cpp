#include "dispatch/cache.hpp"

#include <unordered_set>

namespace wayside::host {

namespace {

/// Bytes of bookkeeping, so that many empty results also meet the budget.
std::uint64_t overhead_of(const Answer& answer) {
  constexpr std::uint64_t entry = 256;
  constexpr std::uint64_t diagnostic = sizeof(Diagnostic) + 192;
  return sizeof(Answer) + entry + answer.evidence.diagnostics.size() * diagnostic +
         answer.evidence.files.size() * sizeof(Dependency);
}

}  // namespace

Cache::Flight::~Flight() {
  const std::scoped_lock lock(cache_.mutex_);
  cache_.flights_.erase(key_);
  if (cache_.waiting_ > 0) cache_.landed_.notify_all();
}

template <class IsStale>
void Cache::erase_stale(IsStale is_stale) {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    if (is_stale(*entry->answer)) {
      erase(entry++);
      continue;
    }
    std::erase_if((entry++)->requests, [&](Hash request) {
      return is_stale(*by_request_.at(request).answer) && by_request_.erase(request) > 0;
    });
  }
}

void Cache::renew(const void* registry, std::uint64_t budget, std::optional<PluginSet> rebuilt) {
  const std::scoped_lock lock(mutex_);
  registry_ = registry;
  budget_ = budget;
  erase_stale([&](const Answer& answer) { return !rebuilt || (answer.evidence.plugins & *rebuilt).any(); });
}

AnswerPtr Cache::recall(Hash request) {
  const std::scoped_lock lock(mutex_);
  const auto memo = by_request_.find(request);
  if (memo == by_request_.end()) return nullptr;
  __builtin_prefetch(&memo->second.record->references, 1);
  __builtin_prefetch(&memo->second.answer->evidence.calls);
  memo.value().used = true;
  return memo->second.answer;
}

void Cache::memorize(const void* registry, Hash request, Hash key, const AnswerPtr& answer) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  if (registry != registry_ || found == by_key_.end() ||
      !by_request_.try_emplace(request, Memo{answer, found->second, &record_of(*answer->result)}).second)
    return;
  Entry& entry = *found->second;
  entry.requests.push_back(request);
  const std::uint64_t more = answer == entry.answer ? sizeof(Memo) + sizeof(Hash) : overhead_of(*answer);
  entry.weight += more;
  weight_ += more;
  trim();
}

AnswerPtr Cache::find(Hash key, bool wait, const std::stop_token& cancel, std::optional<Flight>& flight) {
  std::unique_lock lock(mutex_);
  if (const auto leader = flights_.find(key);
      wait && leader != flights_.end() && leader->second != std::this_thread::get_id()) {
    // Only that one flight is waited for. If its result is not cached, all who waited load side by side.
    const std::thread::id thread = leader->second;
    ++waiting_;
    landed_.wait(lock, cancel, [&] {
      const auto now = flights_.find(key);
      return now == flights_.end() || now->second != thread || by_key_.contains(key);
    });
    --waiting_;
  }
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    found->second->used = true;
    return found->second->answer;
  }
  if (flights_.try_emplace(key, std::this_thread::get_id()).second) flight.emplace(*this, key);
  return nullptr;
}

AnswerPtr Cache::store(const void* registry, Hash key, AnswerPtr answer) {
  const std::uint64_t content = record_of(*answer->result).weight;
  const std::scoped_lock lock(mutex_);
  if (const auto first = by_key_.find(key); first != by_key_.end()) return first->second->answer;
  if (content > budget_ || registry != registry_) return answer;
  entries_.push_front({key, answer, content + overhead_of(*answer)});
  by_key_.emplace(key, entries_.begin());
  weight_ += entries_.front().weight;
  trim();
  return answer;
}

std::vector<AnswerPtr> Cache::answers() {
  const std::scoped_lock lock(mutex_);
  std::vector<AnswerPtr> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.answer);
  for (const auto& [request, memo] : by_request_) {
    if (memo.answer != memo.entry->answer) all.push_back(memo.answer);
  }
  return all;
}

void Cache::forget(const std::vector<const Answer*>& stale) {
  if (stale.empty()) return;
  const std::unordered_set<const Answer*> doomed(stale.begin(), stale.end());
  const std::scoped_lock lock(mutex_);
  erase_stale([&](const Answer& answer) { return doomed.contains(&answer); });
}

void Cache::erase(Entries::iterator entry) {
  for (const Hash request : entry->requests) by_request_.erase(request);
  by_key_.erase(entry->key);
  weight_ -= entry->weight;
  entries_.erase(entry);
}

void Cache::trim() {
  while (weight_ > budget_) {
    const auto oldest = std::prev(entries_.end());
    bool used = std::exchange(oldest->used, false);
    for (const Hash request : oldest->requests) used = std::exchange(by_request_.at(request).used, false) || used;
    if (used) {
      entries_.splice(entries_.begin(), entries_, oldest);
    } else {
      erase(oldest);
    }
  }
}

}  // namespace wayside::host
