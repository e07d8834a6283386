// Writing a route into memory and loading it.
#pragma once

#include <gtest/gtest.h>

#include <wayside/railway.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {

/// From openBVE's space, in which the tests state what they expect.
constexpr Vec3d bve(double x, double y, double z) { return {x, y, -z}; }

inline ::testing::AssertionResult near(Vec3d got, Vec3d want, double tolerance = 1e-6) {
  const Vec3d gap = got - want;
  if (std::max({std::abs(gap.x), std::abs(gap.y), std::abs(gap.z)}) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "got " << got.x << ", " << got.y << ", " << got.z << " for " << want.x << ", "
                                       << want.y << ", " << want.z;
}

class RouteTest : public ::testing::Test {
 protected:
  /// A level square of 1 m.
  static constexpr std::string_view plate =
      "CreateMeshBuilder\nAddVertex,0,0,0\nAddVertex,0,0,1\nAddVertex,1,0,1\nAddVertex,1,0,0\nAddFace,0,1,2,3\n";

  RouteTest() { add_objects({"a", "b", "c", "d"}); }

  void add_objects(std::initializer_list<std::string> names) {
    for (const std::string& name : names) host.write("/Railway/Object/" + name + ".csv", plate);
  }

  Outcome<World> attempt(const std::string& text, Parameters parameters = {}) {
    host.write(path, text);
    return host.load<World>({.source = std::string(path), .parameters = std::move(parameters)});
  }
  void load(const std::string& text, Parameters parameters = {}) {
    const auto outcome = attempt(text, std::move(parameters));
    problems = messages(outcome);
    world = *outcome;
    railway = world.layer<Railway>().value();
  }
  /// Track commands, which start on line 2, with free objects 0 to 3 declared as a to d.
  void load_track(const std::string& track, const std::string& declarations = {}, Parameters parameters = {}) {
    load("With Structure, .FreeObj(0) a.csv, .FreeObj(1) b.csv, .FreeObj(2) c.csv, .FreeObj(3) d.csv, " + declarations +
             ", With Track, 0, .Pitch 0\n" + track,
         std::move(parameters));
  }

  /// The placements of `name.csv`, or of built-in models for an empty name.
  [[nodiscard]] std::vector<Placement> placed(const std::string& name) const {
    std::vector<Placement> list;
    const Placements all = world.placements();
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (file_name(all[i].reference.source()) == (name.empty() ? name : name + ".csv")) list.push_back(all[i]);
    }
    return list;
  }
  [[nodiscard]] std::vector<double> positions(const std::string& name) const {
    std::vector<double> list;
    for (const Placement& each : placed(name)) list.push_back(each.track.position);
    return list;
  }
  [[nodiscard]] std::vector<TrackEvent> events(EventKind kind) const {
    std::vector<TrackEvent> list = railway.events();
    std::erase_if(list, [&](const TrackEvent& event) { return event.kind != kind; });
    return list;
  }

  /// Whether one problem is at `place`, such as "line.csv:2: error", and says `words`.
  [[nodiscard]] ::testing::AssertionResult reported(const std::string& place, const std::string& words) const {
    for (std::size_t at = problems.find(place); at != std::string::npos; at = problems.find(place, at + 1)) {
      if (problems.find(words, at) < problems.find('\n', at)) return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << "the problems are:\n" << problems;
  }

  std::string_view path = "/Railway/Route/line.csv";
  TestHost host;
  World world;
  Railway railway;
  std::string problems;
};

using Positions = std::vector<double>;

}  // namespace wayside::testing
