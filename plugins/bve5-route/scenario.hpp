// A scenario: the file that names a map and a vehicle, and describes the run.
#pragma once

#include <wayside/railway.hpp>
#include <wayside/sdk/random.hpp>

#include "source.hpp"

namespace bve5 {

/// The random numbers of one load.
class Dice {
 public:
  explicit Dice(const Parameters& parameters)
      : random_(static_cast<std::uint64_t>(parameters.integer("seed"))),
        lowest_(parameters.text("random") == "lowest") {}

  /// From 0 up to, but not including, 1.
  double uniform() { return lowest_ ? 0 : random_.uniform(); }
  /// An index, as likely as its share of the weights. The first if all are 0.
  std::size_t weighted(std::span<const double> weights) {
    return lowest_ ? 0 : random_.weighted(weights) % weights.size();
  }

 private:
  sdk::Random random_;
  bool lowest_;
};

struct Scenario {
  Source map;
  std::string title;
  std::string author;
  Service service;
  bool is_bare_map = false;
};

/// Reads a scenario and opens its map. A map by itself makes a scenario that is named after it. Throws Failure if
/// there is no map to be had.
Scenario open_scenario(v1::IHost& host, Sources& sources, Dice& dice, std::string_view path);

}  // namespace bve5
