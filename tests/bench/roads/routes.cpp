// Planning the rows of roads.queries.tsv, against Boost.Graph's A* over the 8-neighbour grid between the same points,
// and the memory that a road of 20 km takes on a whole SRTM tile.
#include <fstream>

#include <wayside/host.hpp>
#include <wayside/roads.hpp>

#include "bench/apart.hpp"
#include "bench/tube/reference.hpp"
#include "support/paths.hpp"

namespace wayside::bench {
namespace {

struct Query {
  std::string file;
  Vec2d cell;
  double max_grade = 0;
  Vec2<std::uint32_t> start, goal;
  double grid_length = 0;
};

std::istream& operator>>(std::istream& in, Query& row) {
  return in >> row.file >> row.cell.x >> row.cell.y >> row.max_grade >> row.start.x >> row.start.y >> row.goal.x >>
         row.goal.y >> row.grid_length;
}

/// The least seconds of some rounds, for Wayside and for the reference. Loading and building its graph are not timed.
std::pair<double, double> time_query(Host& host, const Query& query, const Heightfield& terrain) {
  constexpr int rounds = 5;
  BoostRouter reference(terrain, query.max_grade);
  const HeightGrid& grid = terrain.grid();
  const auto index = [&](Vec2<std::uint32_t> at) { return static_cast<std::uint32_t>(grid.index(at.x, at.y)); };
  const Numbers ends{{grid.x(query.start.x), grid.z(query.start.y), grid.x(query.goal.x), grid.z(query.goal.y)}, 2};
  const Request request{.kind = "road-routes",
                        .parameters = {{"terrain", terrain}, {"connect", ends}, {"max_grade", query.max_grade}}};
  double ours = Box::unbounded;
  double theirs = Box::unbounded;
  for (int round = 0; round < rounds; ++round) {
    std::optional<double> way;
    theirs = std::min(theirs, seconds([&] { way = reference.search(index(query.start), index(query.goal)); }));
    Roads roads;
    ours = std::min(ours, seconds([&] { roads = *host.generate<Roads>(request); }));
    if (!way || std::abs(*way - query.grid_length) > 1)
      throw std::runtime_error("the reference's way is not the row's");
    if (roads.edges().size() != 1 || !roads.findings().empty()) throw std::runtime_error("a road did not arrive");
  }
  return {ours, theirs};
}

/// From Andorra la Vella to La Seu d'Urgell, with loading, paving and lanes.
double peak_megabytes(const std::string& tile) {
  const auto build = [&] {
    Host host({.user_plugins = false, .configuration = Configuration()});
    const Numbers places{{1.5233, 42.5075, 1.4625, 42.3583}, 2};
    const Parameters parameters{{"terrain", *host.load<Heightfield>(tile)}, {"places", places}, {"coverage", 0}};
    keep(*host.generate({.kind = "roads", .parameters = parameters}));
  };
  return cost_apart([] {}, build).megabytes;
}

}  // namespace
}  // namespace wayside::bench

int main() try {
  using namespace wayside;
  const std::string folder = testing::corpus_folder() + "/generators/terrain/";
  std::ifstream table(folder + "roads.queries.tsv");
  if (std::string header; !std::getline(table, header)) throw std::runtime_error("no roads.queries.tsv in " + folder);
  bench::print_ratio("roads_route_memory", bench::peak_megabytes(folder + "N42E001.hgt"), 1e9 / (1 << 20), "MiB");

  // With no cache, each round plans again.
  Host host({.user_plugins = false, .configuration = Configuration{.limits = {.cache_bytes = 0}}});
  double ours = 0;
  double theirs = 0;
  double rows = 0;
  for (bench::Query query; table >> query; ++rows) {
    const Parameters cells{{"cell_size", Numbers{{query.cell.x, query.cell.y}}}};
    const auto times =
        time_query(host, query, *host.load<Heightfield>({.source = folder + query.file, .parameters = cells}));
    ours += times.first;
    theirs += times.second;
  }
  bench::print_ratio("roads_route", ours / rows * 1e3, theirs / rows * 1e3, "ms");
  return 0;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "routes: %s\n", problem.what());
  return 1;
}
