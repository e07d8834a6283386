// Loading a BVE5 map with its objects at ten times the length, against the usual length.
#include <wayside/host.hpp>

#include "bench/apart.hpp"
#include "support/paths.hpp"

namespace {

using namespace wayside;

/// About as busy as a real route: 800 placements a kilometre.
constexpr const char* kilometre = R"(BveTs Map 2.02
$km = distance;
Repeater['rail'].Begin0(0, 3, 5, 5, 'box'); Repeater['loop'].Begin0(1, 3, 5, 5, 'box');
Repeater['wall'].Begin(0, -4, 0, 0, 0, 90, 0, 1, 5, 5, 'box', '', 'box');
Repeater['tree'].Begin(0, 9 + rand(5), 0, 0, 0, 0, 0, 0, 0, 4, 'box');
Section.Begin(0, 2, 4); Signal['head'].Put(0, 0, -3, 4); SpeedLimit.Begin(80); Track[1].X.Interpolate(4, 900);
$km + 100; Curve.BeginTransition(); Gradient.Interpolate(10); Track[1].X.Interpolate(6, 0);
$km + 160; Curve.Begin(600 * $side, 0.08); Structure['box'].PutBetween(0, 1); Fog.Interpolate(rand(0.01), 1, 1, 1);
$km + 500; Curve.BeginTransition(); Gradient.Interpolate(-10);
$km + 560; Curve.End();
$km + 900; Station['halt'].Put(-1, -5, 5); Structure['box'].Put(0, -5, 0, 0, 0, 0, 0, 0, 0);
$side = -$side;
$km + 1000;
)";

std::string write_map(const testing::ScratchFolder& scratch, int kilometres) {
  std::string path = scratch / ("map" + std::to_string(kilometres) + ".txt");
  std::ofstream map(path);
  map << "BveTs Map 2.02\nStructure.Load('structures.txt'); Station.Load('stations.txt'); Signal.Load('signals.txt');\n"
         "$side = 1;\n";
  for (int i = 0; i < kilometres; ++i) map << "include 'kilometre.txt';\n";
  return path;
}

}  // namespace

int main() try {
  const testing::ScratchFolder scratch;
  std::ofstream(scratch / "box.csv") << "CreateMeshBuilder\nCube, 1\n";
  std::ofstream(scratch / "structures.txt") << "BveTs Structure List 2.00\nbox, box.csv\n";
  std::ofstream(scratch / "stations.txt") << "BveTs Station List 2.00\nhalt, Halt\n";
  std::ofstream(scratch / "signals.txt") << "BveTs Signal Aspects List 2.00\nhead, box, , box, , box\n";
  std::ofstream(scratch / "kilometre.txt") << kilometre;

  Host host({.user_plugins = false, .configuration = Configuration{.limits = {.threads = 1}}});
  const auto load = [&](const std::string& path) {
    const auto world = host.load(path);
    if (!world.diagnostics().empty()) throw std::runtime_error(to_string(world.diagnostics().front()));
    bench::keep(host.traverse(*world).value());
  };
  // The warm-up opens the plugins, which is no part of the work that scales.
  const auto cost = [&, least = write_map(scratch, 1)](const std::string& path) {
    return bench::cost_apart([&] { load(least); }, [&] { load(path); });
  };
  const std::string usual = write_map(scratch, 27);
  const std::string tenfold = write_map(scratch, 270);
  bench::Cost shorter;
  bench::Cost longer;
  for (int round = 0; round < 9; ++round) {
    shorter.keep_best(cost(usual));
    longer.keep_best(cost(tenfold));
  }
  bench::print_ratio("bve5_route_scaling", longer.seconds, shorter.seconds, "s");
  bench::print_ratio("bve5_route_scaling_memory", longer.megabytes, shorter.megabytes, "MiB");
} catch (const std::exception& problem) {
  std::fprintf(stderr, "bve5_route_scaling: %s\n", problem.what());
  return 1;
}
