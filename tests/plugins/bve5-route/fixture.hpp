// Writing a BVE5 map into memory and loading it.
#pragma once

#include "plugins/bve-route/fixture.hpp"

namespace wayside::testing {

/// The objects a to d are in the structure list under those keys.
class MapTest : public RouteTest {
 protected:
  MapTest() {
    std::string list = "BveTs Structure List 2.00\n";
    for (const char* name : {"a", "b", "c", "d"})
      list.append(name).append(R"(, ..\Railway\Object\)").append(name) += ".csv\n";
    host.write("/line/structures.txt", list);
  }

  Outcome<World> attempt_file(const std::string& file, Parameters parameters = {}) {
    return host.load<World>({.source = "/line/" + file, .parameters = std::move(parameters)});
  }
  void load_file(const std::string& file, Parameters parameters = {}) {
    const auto outcome = attempt_file(file, std::move(parameters));
    problems = messages(outcome);
    world = *outcome;
    railway = world.layer<Railway>().value();
  }
  /// The statements start on line 2, which also loads the structure list.
  void write_map(const std::string& statements) {
    host.write("/line/map.txt", "BveTs Map 2.02\nStructure.Load('structures.txt'); " + statements);
  }
  void load_map(const std::string& statements, Parameters parameters = {}) {
    write_map(statements);
    load_file("map.txt", std::move(parameters));
  }
  /// The message of a load that must fail.
  std::string refusal(const std::string& statements) {
    write_map(statements);
    const auto outcome = attempt_file("map.txt");
    EXPECT_EQ(outcome.status(), Status::over_limit);
    return problems = messages(outcome);
  }

  [[nodiscard]] TrackPoint own(double distance) const { return railway.rail(0).at(distance); }
  [[nodiscard]] std::vector<double> values(EventKind kind) const {
    std::vector<double> list;
    for (const TrackEvent& event : events(kind)) list.push_back(event.value);
    return list;
  }
};

}  // namespace wayside::testing
