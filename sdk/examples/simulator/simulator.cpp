// A simulator with no graphics: it loads a route and its train, and drives from stop to stop.
// docs/simulator.md walks through it.
#include <atomic>
#include <csignal>
#include <cstdio>
#include <future>

#include <wayside/host.hpp>
#include <wayside/world.hpp>

#include "run.hpp"

namespace simulator {

namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else.
std::atomic<bool> interrupted = false;

/// Prints the faults that a call went on from. Taking the value of a failed outcome throws Failure.
template <class T>
T reported(const Outcome<T>& outcome) {
  for (const Diagnostic& problem : outcome.diagnostics()) std::fprintf(stderr, "%s\n", to_string(problem).c_str());
  return *outcome;
}

Consist load_own_train(Host& host, const std::string& route, const Railway& railway, const CallOptions& options) {
  const std::string train = railway.service().train;
  if (train.empty()) throw Failure(failed("it names no train, so give one as the second argument", {route}));
  const Outcome<Consist> consist = host.load<Consist>({.source = train}, options);
  if (consist || consist.status() == Status::cancelled) return reported(consist);
  const std::string problem = "its train '" + train + "' cannot be loaded: " + consist.error().message;
  throw Failure(failed(problem + "; give one as the second argument", {route}));
}

/// Runs on a thread of its own. With no `train`, it takes the route's.
Assets load(Host& host, const std::string& route, const std::string& train, const CallOptions& options) {
  const World world = reported(host.load<World>({.source = route}, options));
  const std::optional<Railway> railway = world.layer<Railway>();
  if (!railway) throw Failure(failed("this world has no railway", {route}));

  const Consist consist = train.empty() ? load_own_train(host, route, *railway, options)
                                        : reported(host.load<Consist>({.source = train}, options));
  const Driving driving = driving_of(consist);
  const std::optional<TrainControls>& controls = driving.controls;
  if (!controls || controls->acceleration.empty() || controls->deceleration == 0 || controls->service_pressure == 0) {
    throw Failure(
        failed("this train has no traction or no brakes", {train.empty() ? railway->service().train : train}));
  }
  const TrainSounds sounds =
      driving.sounds ? reported(host.resolve<TrainSounds>(driving.sounds, options)) : TrainSounds();

  const Instances instances = reported(host.traverse(world, options));
  return {*railway, instances, consist, driving, sounds};
}

/// The main thread stays free: a real simulator would draw its loading screen in this loop.
Assets load_without_blocking(Host& host, const std::string& route, const std::string& train) {
  std::stop_source cancel;
  std::atomic<double> progress = 0;
  const CallOptions options{.cancel = cancel.get_token(),
                            .progress = [&](double fraction, std::string_view) { progress = fraction; }};
  std::future<Assets> assets = std::async(std::launch::async, [&] { return load(host, route, train, options); });
  do {
    std::printf("loading: %.0f%%\n", progress * 100);
    if (interrupted) cancel.request_stop();
  } while (assets.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready);
  return assets.get();
}

}  // namespace

}  // namespace simulator

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 3) return std::fputs("usage: example-simulator ROUTE [TRAIN]\n", stderr), 2;
  std::signal(SIGINT, [](int) { simulator::interrupted = true; });
  wayside::Host host;
  simulator::Run run(simulator::load_without_blocking(host, argv[1], argc == 3 ? argv[2] : ""));
  while (!simulator::interrupted && run.step()) {
  }
  std::puts(run.scenery().totals().c_str());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
