// Results by key, under a byte budget, and a memo from requests to them.
#pragma once

#include <condition_variable>
#include <list>
#include <stop_token>
#include <thread>

#include <tsl/robin_map.h>

#include "content/hash.hpp"
#include "content/record.hpp"
#include "dispatch/answer.hpp"

namespace wayside::host {

/// A key stands for the plugin that was chosen and what it was given. A request is what the caller said, before any
/// file or plugin was asked, so a hit in the memo needs no system call.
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

  /// From here on, only the results of requests that began under `registry` are kept. Drops all, or with `rebuilt` only
  /// those that one of these plugins had a part in.
  void renew(const void* registry, std::uint64_t budget, std::optional<PluginSet> rebuilt);

  AnswerPtr recall(Hash request);
  /// Ties a request to the entry for `key`, if there is one. `answer` is that entry's, plus what dispatch learnt.
  void memorize(const void* registry, Hash request, Hash key, const AnswerPtr& answer);

  /// With `wait`, it first waits for another thread that is loading this key. Only a request with no plugin above it
  /// may wait: two nested ones could wait for each other. On a miss, `flight` is begun unless another is under way.
  AnswerPtr find(Hash key, bool wait, const std::stop_token& cancel, std::optional<Flight>& flight);
  /// The first to finish wins: gives the answer that is stored, which may be an earlier one.
  AnswerPtr store(const void* registry, Hash key, AnswerPtr answer);

  /// Every answer held.
  std::vector<AnswerPtr> answers();
  void forget(const std::vector<const Answer*>& stale);

 private:
  struct Entry {
    Hash key;
    AnswerPtr answer;
    std::uint64_t weight = 0;
    std::vector<Hash> requests;
    bool used = false;
  };
  using Entries = std::list<Entry>;
  struct Memo {
    AnswerPtr answer;
    Entries::iterator entry;
    const Record* record = nullptr;  // The answer's, so that a hit can wait for the memory of both at once.
    bool used = false;
  };

  template <class IsStale>
  void erase_stale(IsStale is_stale);
  void erase(Entries::iterator entry);
  void trim();

  std::mutex mutex_;
  std::condition_variable_any landed_;
  std::uint64_t budget_ = 0;
  std::uint64_t weight_ = 0;
  std::size_t waiting_ = 0;
  const void* registry_ = nullptr;
  // The newest first. A hit only marks its entry or memo as used, which earns it another round when it reaches the end.
  Entries entries_;
  // Open addressing: a hit costs one miss in the processor's cache, where std::unordered_map costs three.
  tsl::robin_map<Hash, Entries::iterator, Hash::Bucket> by_key_;
  tsl::robin_map<Hash, Memo, Hash::Bucket> by_request_;
  tsl::robin_map<Hash, std::thread::id, Hash::Bucket> flights_;
};

}  // namespace wayside::host
