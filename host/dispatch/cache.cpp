#include "dispatch/cache.hpp"

#include <unordered_set>

#include "content/record.hpp"

namespace wayside::host {

namespace {

/// Bytes of bookkeeping, so that many empty results also meet the budget.
std::uint64_t overhead_of(const Answer& answer) {
  constexpr std::uint64_t entry = 256;
  constexpr std::uint64_t diagnostic = sizeof(Diagnostic) + 192;
  std::uint64_t bytes = sizeof(Answer) + entry + answer.evidence.diagnostics.size() * diagnostic;
  for (const Dependency& each : answer.evidence.files) bytes += sizeof each + each.lookup->unbounded_bytes();
  return bytes;
}

}  // namespace

Cache::Flight::~Flight() {
  const std::scoped_lock lock(cache_.mutex_);
  cache_.flights_.erase(key_);
  cache_.landed_.notify_all();
}

template <class Fits>
Cache::ByKey::iterator Cache::first_under(Hash key, Fits fits) {
  const auto [first, last] = by_key_.equal_range(key);
  const auto found = std::find_if(first, last, [&](const auto& each) { return fits(*each.second->answer); });
  return found != last ? found : by_key_.end();
}

Cache::ByKey::iterator Cache::place_of(const Answer& answer) {
  return first_under(answer.kept_as->key, [&](const Answer& held) { return held.kept_as == answer.kept_as; });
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
  entries_.splice(entries_.begin(), entries_, memo->second.entry);
  return memo->second.answer;
}

void Cache::memorize(const void* registry, Hash request, const AnswerPtr& answer) {
  const std::scoped_lock lock(mutex_);
  const auto place = place_of(*answer);
  if (registry != registry_ || place == by_key_.end()) return;
  if (!by_request_.try_emplace(request, Memo{answer, place->second}).second) return;
  place->second->requests.push_back(request);
  add_weight(*place->second, overhead_of(*answer));
}

AnswerPtr Cache::find(const Search& search, std::optional<Flight>& flight) {
  const auto stored = [&] {
    return first_under(search.key, [&](const Answer& held) {
      return held.kept_as->variant == search.variant_for(held.evidence.consulted);
    });
  };
  std::unique_lock lock(mutex_);
  if (const auto leader = flights_.find(search.key);
      search.wait && leader != flights_.end() && leader->second != std::this_thread::get_id()) {
    // Only that one flight is waited for. If its result is of no use here, all who waited load side by side.
    const std::thread::id thread = leader->second;
    landed_.wait(lock, search.cancel, [&] {
      const auto now = flights_.find(search.key);
      return now == flights_.end() || now->second != thread || stored() != by_key_.end();
    });
  }
  if (const auto found = stored(); found != by_key_.end()) {
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->answer;
  }
  if (flights_.try_emplace(search.key, std::this_thread::get_id()).second) flight.emplace(*this, search.key);
  return nullptr;
}

AnswerPtr Cache::store(const void* registry, AnswerPtr answer) {
  const std::uint64_t content = record_of(*answer->result).weight + answer->unpacked.data().size();
  const std::scoped_lock lock(mutex_);
  if (const auto first = place_of(*answer); first != by_key_.end()) return first->second->answer;
  if (content > budget_ || registry != registry_) return answer;
  entries_.push_front({answer});
  by_key_.emplace(answer->kept_as->key, entries_.begin());
  add_weight(entries_.front(), content + overhead_of(*answer));
  return answer;
}

std::vector<AnswerPtr> Cache::answers() {
  const std::scoped_lock lock(mutex_);
  std::vector<AnswerPtr> all;
  all.reserve(entries_.size() + by_request_.size());
  for (const Entry& entry : entries_) all.push_back(entry.answer);
  for (const auto& [request, memo] : by_request_) all.push_back(memo.answer);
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
  by_key_.erase(place_of(*entry->answer));
  weight_ -= entry->weight;
  entries_.erase(entry);
}

void Cache::add_weight(Entry& entry, std::uint64_t bytes) {
  entry.weight += bytes;
  weight_ += bytes;
  while (weight_ > budget_) erase(std::prev(entries_.end()));
}

}  // namespace wayside::host
