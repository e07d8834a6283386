#include <cmath>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include <wayside/sdk/noise.hpp>
#include <wayside/sdk/random.hpp>

namespace wayside::sdk {
namespace {

/// Each of `outcomes` results comes up about as often as the others: within 5 standard deviations.
template <class Draw>
void expect_even(std::size_t outcomes, Draw draw) {
  std::map<decltype(draw()), int> counts;
  for (std::size_t i = 0; i < outcomes * 1000; ++i) ++counts[draw()];
  EXPECT_EQ(counts.size(), outcomes);
  for (const auto& [outcome, count] : counts) EXPECT_NEAR(count, 1000, 160);
}

TEST(Random, GivesTheReferenceSequenceOfSplitMix64) {
  Random random(1234567);
  for (const std::uint64_t expected : {6457827717110365317ULL, 3203168211198807973ULL, 9817491932198370423ULL}) {
    EXPECT_EQ(random.bits(), expected);
  }
}

TEST(Random, WholeNumbersAreEvenOverTheirRange) {
  Random random(1);
  expect_even(7, [&] { return random.between(-3, 3); });
  // Taking a remainder would give the first third twice as often as each other.
  expect_even(3, [&] { return random.below(3ULL << 62U) >> 62U; });
  expect_even(2, [&] { return random.between(INT64_MIN, INT64_MAX) < 0; });
  EXPECT_EQ(random.below(0), 0U);
}

TEST(Random, RealNumbersAreEvenAndNeverReachTheirUpperEnd) {
  Random random(2);
  expect_even(10, [&] { return std::floor(random.uniform(-5, 5)); });
  EXPECT_LT(unit_interval(UINT64_MAX), 1);
  EXPECT_EQ(unit_interval(0), 0);
}

TEST(Random, EveryShuffleIsEquallyLikely) {
  Random random(3);
  expect_even(6, [&] {
    std::array items{1, 2, 3};
    random.shuffle(items);
    return items;
  });
}

TEST(Random, WeightsShareOutTheDraws) {
  Random random(4);
  std::array<int, 4> counts{};
  for (int i = 0; i < 4000; ++i) ++counts.at(random.weighted(std::array{0.0, 1.0, 3.0, 0.0}));
  EXPECT_EQ(counts[0] + counts[3], 0);
  EXPECT_NEAR(counts[1], 1000, 140);
  EXPECT_EQ(random.weighted(std::array{0.0, 0.0}), 2U);
}

TEST(Random, PositionsAndSeedsAllHashApart) {
  std::set<std::uint64_t> hashes;
  for (int i = 0; i < 8000; ++i)
    hashes.insert(hash_position(static_cast<unsigned>(i / 400), i / 20 % 20 - 10, i % 20 - 10));
  EXPECT_EQ(hashes.size(), 8000U);
}

TEST(Noise, IsBoundedSmoothAndNotFlat) {
  Random random(5);
  double largest = 0;
  for (int i = 0; i < 5000; ++i) {
    const double x = std::round(random.uniform(-50, 50) * 4) / 4;
    const double y = random.uniform(-50, 50);
    largest = std::max(largest, std::abs(gradient_noise(9, x, y)));
    EXPECT_NEAR(gradient_noise(9, x - 1e-6, y), gradient_noise(9, x + 1e-6, y), 1e-5);
    EXPECT_LE(std::abs(fractal_noise(9, x, y)), 1);
  }
  EXPECT_GT(largest, 0.7);
  EXPECT_LE(largest, 1);
}

TEST(Noise, IsZeroOnTheLatticeAndBeyondItsRange) {
  EXPECT_EQ(gradient_noise(1, -3, 8), 0);
  EXPECT_EQ(gradient_noise(1, 1e300, 0.5), 0);
  EXPECT_EQ(fractal_noise(1, std::nan(""), 0.5), 0);
}

}  // namespace
}  // namespace wayside::sdk
