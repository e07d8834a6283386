// Lanes against themselves, on a town of 10,000 crossings and on one of 1,000: reading it from GeoJSON, laying its
// lanes, indexing them, querying them, and writing them as OpenDRIVE.
#include <wayside/host.hpp>
#include <wayside/lane_map.hpp>
#include <wayside/sdk/random.hpp>

#include "bench/apart.hpp"

namespace {

using namespace wayside;

constexpr int block = 100;

/// Crooked streets, in metres, that share a position at each crossing.
std::string town(int columns, int rows) {
  const auto position = [](int column, int row) {
    const std::uint64_t bits = sdk::hash_position(1, column, row);
    return "[" + std::to_string(block * column + static_cast<int>(bits % 30)) + "," +
           std::to_string(block * row + static_cast<int>(bits / 30 % 30)) + "],";
  };
  std::string text = R"({"type":"MultiLineString","coordinates":[)";
  for (int street = 0; street < columns + rows; ++street) {
    text += "[";
    for (int i = 0; i < (street < columns ? rows : columns); ++i) {
      text += street < columns ? position(street, i) : position(i, street - columns);
    }
    text.back() = ']';
    text += ",";
  }
  text.back() = ']';
  return text + "}";
}

/// The cost of each stage, by its name.
using Costs = std::map<std::string, bench::Cost>;

void measure(int columns, int rows, Costs& costs) {
  Host host({.user_plugins = false, .configuration = Configuration{.limits = {.threads = 1}}});
  const Bytes text = *make_bytes(host, town(columns, rows));
  const auto read = [&] {
    return *host.load({.source = "town.geojson", .parameters = {{"coordinates", "xz"}}, .input = text},
                      {.cache = false});
  };
  const Content roads = read();
  const auto lay = [&](bool touching) {
    return *host.generate({.kind = "lanes", .parameters = {{"roads", roads}, {"join_touching", touching}}},
                          {.cache = false});
  };
  const Content laid = lay(false);
  const LaneMap map(laid);
  sdk::Random random(1);
  const auto anywhere = [&] {
    return map.nearest({random.uniform(0, block * columns), 0, random.uniform(0, block * rows)}).value();
  };
  const auto stage = [&](const char* name, const auto& work) { costs[name].keep_best(bench::cost_apart([] {}, work)); };
  stage("geojson", [&] { bench::keep(read()); });
  stage("lanes", [&] { bench::keep(lay(false)); });
  stage("lanes_touching", [&] { bench::keep(lay(true)); });
  stage("lane_map", [&] { bench::keep(LaneMap(laid)); });
  stage("lane_nearest", [&] {
    for (int i = 0; i < 10'000; ++i) bench::keep(anywhere());
  });
  stage("lane_route", [&] {
    for (int i = 0; i < 100; ++i) bench::keep(map.route(anywhere(), anywhere()).value());
  });

  // A quarter of the town, since each crossing takes tens of kilobytes.
  const Content part = *host.load({.source = "part.geojson",
                                   .parameters = {{"coordinates", "xz"}},
                                   .input = *make_bytes(host, town(columns, rows / 4))});
  const Content part_laid = *host.generate({.kind = "lanes", .parameters = {{"roads", part}}});
  stage("opendrive", [&] { bench::keep(*host.encode({.source = "part.xodr", .input = part_laid})); });
}

}  // namespace

int main() try {
  Costs usual;
  Costs tenfold;
  for (int round = 0; round < 7; ++round) {
    measure(32, 32, usual);
    measure(101, 101, tenfold);
  }
  for (const auto& [name, cost] : tenfold) {
    bench::print_ratio((name + "_scaling").c_str(), cost.seconds, usual[name].seconds, "s");
    bench::print_ratio((name + "_scaling_memory").c_str(), cost.megabytes, usual[name].megabytes, "MiB");
  }
} catch (const std::exception& problem) {
  std::fprintf(stderr, "lanes: %s\n", problem.what());
  return 1;
}
