// The search's priority queue. Keys come out in exact order, at nearly the cost of a bucket queue.
#pragma once

#include "grid.hpp"

namespace wayside::tube {

/// A window of narrow buckets slides up the keys. Only the lowest bucket is kept in order, as a heap, and what lies
/// beyond the window waits unsorted. With a plain estimate that heap holds a few entries. With landmarks, or on level
/// ground, most keys are nearly equal, and it does the work that buckets alone would do badly.
class Frontier {
 public:
  /// `step` is about what one step costs. If most cost far more, the window must slide for each.
  explicit Frontier(double step) : scale_(buckets_for_each_step / step) { clear(); }

  void clear() {
    heap_.clear();
    beyond_.clear();
    pool_.clear();
    occupied_.fill(0);
    base_ = -Box::unbounded;
    current_ = 0;
  }

  [[gnu::always_inline]] void push(double key, Cell cell) {
    const double place = (key - base_) * scale_;
    if (place >= bucket_count) return beyond_.push_back({key, cell});
    const auto bucket = static_cast<std::uint32_t>(std::max(place, 0.0));
    if (bucket <= current_) return push_heap(key, cell);
    const std::uint64_t bit = std::uint64_t{1} << (bucket % 64);
    pool_.push_back({key, cell, (occupied_[bucket / 64] & bit) != 0 ? heads_[bucket] : none});
    heads_[bucket] = static_cast<std::uint32_t>(pool_.size() - 1);
    occupied_[bucket / 64] |= bit;
  }

  /// The cell with the lowest key, leaving out those for which `stale` holds. Nothing once it is empty.
  template <class Stale>
  std::optional<Cell> pop(Stale stale) {
    while (true) {
      while (!heap_.empty()) {
        if (const Cell cell = pop_heap(); !stale(cell)) return cell;
      }
      if (next_bucket()) {
        for (std::uint32_t i = heads_[current_]; i != none; i = pool_[i].next) {
          if (!stale(pool_[i].cell)) push_heap(pool_[i].key, pool_[i].cell);
        }
      } else if (beyond_.empty()) {
        return std::nullopt;
      } else {
        slide();
      }
    }
  }

  /// Gives each cell that is not stale a new key.
  template <class Stale, class Key>
  void rekey(Stale stale, Key key_of) {
    spare_.swap(beyond_);
    spare_.insert(spare_.end(), heap_.begin(), heap_.end());
    while (next_bucket()) {
      for (std::uint32_t i = heads_[current_]; i != none; i = pool_[i].next) spare_.push_back(pool_[i]);
    }
    clear();
    for (const Entry& entry : spare_) {
      if (!stale(entry.cell)) beyond_.push_back({key_of(entry.cell), entry.cell});
    }
    spare_.clear();
  }

  [[nodiscard]] std::size_t bytes() const {
    return (heap_.capacity() + beyond_.capacity() + pool_.capacity() + spare_.capacity()) * sizeof(Entry);
  }

 private:
  static constexpr std::uint32_t bucket_count = 32768;
  static constexpr double buckets_for_each_step = 4096;
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Entry {
    double key = 0;
    Cell cell = 0;
    std::uint32_t next = none;  // In its bucket.
  };

  /// Fills the hole at `at`, or one above it.
  void sift_up(std::size_t at, double key, Cell cell) {
    for (; at > 0 && heap_[(at - 1) / 2].key > key; at = (at - 1) / 2) move(at, (at - 1) / 2);
    heap_[at].key = key;
    heap_[at].cell = cell;
  }
  /// Field by field, as they were written: one wide load would wait for both stores to finish.
  void move(std::size_t to, std::size_t from) {
    heap_[to].key = heap_[from].key;
    heap_[to].cell = heap_[from].cell;
  }
  void push_heap(double key, Cell cell) {
    heap_.emplace_back();
    sift_up(heap_.size() - 1, key, cell);
  }
  Cell pop_heap() {
    const Cell lowest = heap_.front().cell;
    const std::size_t last = heap_.size() - 1;
    std::size_t at = 0;
    for (std::size_t child = 1; child < last; child = 2 * at + 1) {
      child += heap_[child + 1].key < heap_[child].key ? 1U : 0U;
      move(at, child);
      at = child;
    }
    if (at != last) sift_up(at, heap_[last].key, heap_[last].cell);
    heap_.pop_back();
    return lowest;
  }

  /// Makes the lowest occupied bucket the current one, and no longer counts it as occupied.
  bool next_bucket() {
    for (std::uint32_t word = current_ / 64; word < occupied_.size(); ++word) {
      if (occupied_[word] == 0) continue;
      current_ = word * 64 + static_cast<std::uint32_t>(std::countr_zero(occupied_[word]));
      occupied_[word] &= occupied_[word] - 1;
      return true;
    }
    return false;
  }

  /// Starts the window at the lowest key that is left.
  void slide() {
    spare_.swap(beyond_);
    clear();
    base_ = Box::unbounded;
    for (const Entry& entry : spare_) base_ = std::min(base_, entry.key);
    for (const Entry& entry : spare_) push(entry.key, entry.cell);
    spare_.clear();
  }

  double scale_;
  double base_ = 0;
  std::uint32_t current_ = 0;
  std::vector<Entry> heap_;
  std::vector<Entry> pool_;
  std::vector<Entry> beyond_;
  std::vector<Entry> spare_;
  std::array<std::uint64_t, bucket_count / 64> occupied_{};
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(bucket_count);
};

}  // namespace wayside::tube
