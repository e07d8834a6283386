// Seeded randomness that gives the same bytes on every standard library, which the distributions of `<random>` do not.
// The generator is Steele, Lea and Flood's SplitMix64. It is not for cryptography.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace wayside::sdk {

namespace detail {

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

constexpr std::uint64_t avalanche(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace detail

/// 64 random bits that depend only on a seed and a position, such as a tile's column and row. What is drawn this way
/// does not depend on the order of work, so threads may share the work in any way.
template <std::integral... Coordinate>
constexpr std::uint64_t hash_position(std::uint64_t seed, Coordinate... coordinates) {
  std::uint64_t bits = detail::avalanche(seed + detail::golden_gamma);
  ((bits = detail::avalanche((bits ^ static_cast<std::uint64_t>(coordinates)) + detail::golden_gamma)), ...);
  return bits;
}

/// Random bits as a number from 0 up to, but not including, 1.
constexpr double unit_interval(std::uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

/// A stream of random numbers. Cheap to copy; one thread at a time. C++ leaves the order of a function's arguments
/// open, so draw in separate statements, or inside braces.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t bits() { return detail::avalanche(state_ += detail::golden_gamma); }

  /// From 0 to `count` - 1, each equally likely. 0 if `count` is 0.
  constexpr std::uint64_t below(std::uint64_t count) {
    if (count == 0) return 0;
    const std::uint64_t surplus = (0 - count) % count;  // 2^64 modulo count: these draws would favour low results.
    std::uint64_t draw = bits();
    while (draw < surplus) draw = bits();
    return draw % count;
  }

  /// From `low` to `high`, both included. Needs `low <= high`.
  constexpr std::int64_t between(std::int64_t low, std::int64_t high) {
    const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + (count == 0 ? bits() : below(count)));
  }

  /// From 0 up to, but not including, 1.
  constexpr double uniform() { return unit_interval(bits()); }
  constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }
  constexpr bool chance(double probability) { return uniform() < probability; }

  /// An index, as likely as its share of the weights, none of which may be negative. `weights.size()` if all are 0.
  constexpr std::size_t weighted(std::span<const double> weights) {
    double total = 0;
    for (const double weight : weights) total += weight;
    double left = uniform() * total;
    std::size_t chosen = weights.size();
    for (std::size_t index = 0; index < weights.size() && left >= 0; ++index) {
      if (weights[index] > 0) chosen = index;
      left -= weights[index];
    }
    return chosen;
  }

  /// Puts a vector, array or span in a random order, each order equally likely.
  template <class Items>
  constexpr void shuffle(Items&& items) {
    using std::swap;
    for (std::size_t left = std::size(items); left > 1; --left) swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace wayside::sdk
