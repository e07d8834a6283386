// A simulator with no graphics: it loads a route, drives along it, and keeps the scenery around the train.
// docs/simulator.md walks through it.
#include <atomic>
#include <csignal>
#include <cstdio>
#include <future>
#include <map>

#include <wayside/host.hpp>
#include <wayside/object.hpp>
#include <wayside/railway.hpp>
#include <wayside/scene.hpp>
#include <wayside/world.hpp>

namespace {

using namespace wayside;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else.
std::atomic<bool> interrupted = false;

struct Route {
  Railway railway;
  Instances instances;
};

/// Runs on a thread of its own. Taking the value of a failed outcome throws Failure.
Route load(Host& host, const std::string& path, const CallOptions& options) {
  const Outcome<World> world = host.load<World>({.source = path}, options);
  for (const Diagnostic& problem : world.diagnostics()) std::fprintf(stderr, "%s\n", to_string(problem).c_str());
  const std::optional<Railway> railway = world->layer<Railway>();
  if (!railway) throw Failure(failed("this world has no railway", {path}));

  const Outcome<Instances> instances = host.traverse(*world, options);
  for (const Diagnostic& problem : instances.diagnostics()) std::fprintf(stderr, "%s\n", to_string(problem).c_str());
  return {*railway, *instances};
}

/// The main thread stays free: a real simulator would draw its loading screen in this loop.
Route load_without_blocking(Host& host, const std::string& path) {
  std::stop_source cancel;
  std::atomic<double> progress = 0;
  const CallOptions options{.cancel = cancel.get_token(),
                            .progress = [&](double fraction, std::string_view) { progress = fraction; }};
  std::future<Route> route = std::async(std::launch::async, [&] { return load(host, path, options); });
  do {
    std::printf("loading: %.0f%%\n", progress * 100);
    if (interrupted) cancel.request_stop();
  } while (route.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready);
  return route.get();
}

/// A renderer would upload the block's meshes here.
std::size_t count_triangles(const SceneBlock& block, const Placements& placements) {
  std::size_t triangles = 0;
  for (const ObjectId id : block.objects)
    triangles += Object(placements[id].reference.wrapped()).mesh().triangles().size();
  return triangles;
}

void drive(const Route& route) {
  constexpr double metres_per_frame = 25.0 / 60;
  const Placements placements = route.instances.placements();
  const Rail rail = route.railway.rail(0);
  const Scene scene(route.instances, {.viewing_distance = 600});
  BlockTracker tracker;
  std::map<BlockId, std::size_t> buffers;
  std::vector<ObjectId> visible;
  std::size_t entered = 0;
  std::size_t left = 0;

  double position = rail.start();
  while (position <= route.railway.end() && !interrupted) {
    const Transform cab = rail.at(position).transform() * Transform::translation({0, 2.7, 0});

    const BlockChanges& changes = tracker.update(scene, cab.origin);
    for (const BlockId id : changes.left) buffers.erase(id);
    for (const BlockId id : changes.entered) buffers[id] = count_triangles(scene.block(id), placements);
    entered += changes.entered.size();
    left += changes.left.size();

    scene.visible_objects(
        {cab.origin, Frustum::perspective(cab, 0.8, 16.0 / 9), TrackWindow::around(position, 50, 600)}, visible);

    for (const TrackEvent& event : route.railway.events(position, position + metres_per_frame)) {
      if (event.kind != EventKind::station) continue;
      std::size_t triangles = 0;
      for (const auto& [id, count] : buffers) triangles += count;
      std::printf("%.0f m: %s, %zu objects in view, %zu triangles in %zu blocks\n", event.position,
                  route.railway.stations()[event.index].name.c_str(), visible.size(), triangles, buffers.size());
    }
    position += metres_per_frame;
  }
  std::printf("%zu blocks entered, %zu left, %zu still held\n", entered, left, buffers.size());
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return std::fputs("usage: example-simulator ROUTE\n", stderr), 2;
  std::signal(SIGINT, [](int) { interrupted = true; });
  Host host;
  drive(load_without_blocking(host, argv[1]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
