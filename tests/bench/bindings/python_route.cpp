// A new host loads and traverses a real route, and sums every placed vertex: in Python, against the same in C++.
// Neither starting the interpreter nor unloading is timed.
#include <wayside/host.hpp>
#include <wayside/object.hpp>
#include <wayside/world.hpp>

#include "bench/ratio.hpp"
#include "bench/real_routes.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

constexpr int rounds = 10;

struct Run {
  double seconds = Box::unbounded;
  double sum = 0;
};

double sum_of_vertices(const Placements& placements) {
  std::vector<std::pair<Vec3d, double>> sums(placements.reference_count());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Mesh mesh = Object(placements.reference(i).wrapped()).mesh();
    for (const Vec3f& p : mesh.positions()) sums[i] = {sums[i].first + Vec3d{p.x, p.y, p.z}, sums[i].second + 1};
  }
  Vec3d total;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const auto& [sum, count] = sums[placements.reference_index(i)];
    total = total + placements.transform(i).direction(sum) + placements.transform(i).origin * count;
  }
  return total.x + total.y + total.z;
}

void in_cpp(const std::string& route, Run& best) {
  for (int round = 0; round < rounds; ++round) {
    std::optional<Host> host;
    Instances instances;
    best.seconds = std::min(best.seconds, bench::seconds([&] {
                              host.emplace(HostOptions{.user_plugins = false, .configuration = Configuration()});
                              instances = *host->traverse(*host->load<World>(route));
                              best.sum = sum_of_vertices(instances.placements());
                            }));
  }
}

void in_python(const std::string& route, Run& best) {
  const std::string command = "PYTHONPATH='" + testing::build_folder().string() +
                              "/python' '" PYTHON "' tests/bench/bindings/python_route.py '" + route + "' " +
                              std::to_string(rounds);
  // NOLINTNEXTLINE(bugprone-command-processor): it runs this project's own script.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> said(popen(command.c_str(), "r"), pclose);
  std::array<char, 100> line{};
  if (!said || std::fgets(line.data(), line.size(), said.get()) == nullptr) throw std::runtime_error("Python failed");
  char* rest = nullptr;
  best.seconds = std::min(best.seconds, std::strtod(line.data(), &rest));
  best.sum = std::strtod(rest, nullptr);
}

}  // namespace

int main() try {
  const std::string corpus = testing::corpus_folder();
  if (corpus.empty()) {
    std::fputs("  python_route: left out, since there is no corpus beside this checkout\n", stderr);
    return 0;
  }
  Run cpp;
  Run python;
  for (int turn = 0; turn < 4; ++turn) {
    in_cpp(corpus + bench::cross_city_south, cpp);
    in_python(corpus + bench::cross_city_south, python);
  }
  if (!(std::abs(python.sum - cpp.sum) <= 1e-9 * std::abs(cpp.sum))) throw std::runtime_error("the two sums differ");
  bench::print_ratio("python_route", python.seconds * 1e3, cpp.seconds * 1e3, "ms");
} catch (const std::exception& problem) {
  std::fprintf(stderr, "python_route: %s\n", problem.what());
  return 1;
}
