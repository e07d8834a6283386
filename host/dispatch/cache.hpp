// Results by key, under a byte budget, and a memo from requests to them.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <stop_token>
#include <thread>

#include "dispatch/answer.hpp"

namespace wayside::host {

/// A key stands for the plugin that was chosen and what it was given. One key may have several results, each for other
/// values of the inherited parameters that were consulted under it.
class Cache {
 public:
  /// The right to be waited for while loading a key.
  class Flight {
   public:
    Flight(Cache& cache, Hash key) : cache_(cache), key_(key) {}
    Flight(const Flight&) = delete;
    Flight& operator=(const Flight&) = delete;
    ~Flight();

   private:
    Cache& cache_;
    Hash key_;
  };

  struct Search {
    Hash key;
    /// The variant that the searcher's inherited parameters stand for, given those that a result consulted.
    std::function<Hash(const NameSet&)> variant_for;
    bool wait = false;  ///< For another thread that is loading this key.
    const std::stop_token& cancel;
  };

  /// From here on, only the results of requests that began under `registry` are kept. Drops all, or with `rebuilt` only
  /// those that one of these plugins had a part in.
  void renew(const void* registry, std::uint64_t budget, std::optional<PluginSet> rebuilt);

  AnswerPtr recall(Hash request);
  /// Ties a request to the entry that `answer` was kept as, if that is still there.
  void memorize(const void* registry, Hash request, const AnswerPtr& answer);

  /// On a miss, `flight` is begun unless another is under way.
  AnswerPtr find(const Search& search, std::optional<Flight>& flight);
  /// Under its `kept_as`. The first to finish wins: gives the answer that is stored, which may be an earlier one.
  AnswerPtr store(const void* registry, AnswerPtr answer);

  /// Every answer held.
  std::vector<AnswerPtr> answers();
  void forget(const std::vector<const Answer*>& stale);

 private:
  struct Entry {
    AnswerPtr answer;
    std::uint64_t weight = 0;
    std::vector<Hash> requests;
  };
  using Entries = std::list<Entry>;
  using ByKey = std::unordered_multimap<Hash, Entries::iterator, Hash::Bucket>;
  struct Memo {
    AnswerPtr answer;
    Entries::iterator entry;
  };

  template <class Fits>
  ByKey::iterator first_under(Hash key, Fits fits);
  ByKey::iterator place_of(const Answer& answer);
  template <class IsStale>
  void erase_stale(IsStale is_stale);
  void erase(Entries::iterator entry);
  void add_weight(Entry& entry, std::uint64_t bytes);

  std::mutex mutex_;
  std::condition_variable_any landed_;
  std::uint64_t budget_ = 0;
  std::uint64_t weight_ = 0;
  const void* registry_ = nullptr;
  Entries entries_;  // The most recently used first.
  ByKey by_key_;
  std::unordered_map<Hash, Memo, Hash::Bucket> by_request_;
  std::unordered_map<Hash, std::thread::id, Hash::Bucket> flights_;
};

}  // namespace wayside::host
