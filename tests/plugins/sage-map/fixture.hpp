// Loading the maps that a test writes.
#pragma once

#include <gtest/gtest.h>

#include <wayside/heightfield.hpp>
#include <wayside/roads.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

#include "map_writer.hpp"

namespace wayside::testing {

class SageTest : public ::testing::Test {
 protected:
  Outcome<World> load_bytes(const std::string& bytes, const Parameters& parameters = {}) {
    host.write("test.map", bytes);
    return host.load<World>({.source = "test.map", .parameters = parameters});
  }
  Roads roads(const Parameters& parameters = {}) { return load_bytes(map.bytes(), parameters)->layer<Roads>().value(); }
  Heightfield terrain() { return load_bytes(map.bytes())->layer<Heightfield>().value(); }
  /// The messages of one sort of finding, a line each.
  std::string findings(std::string_view code, const Parameters& parameters = {}) {
    std::string text;
    for (const RoadFinding& each : roads(parameters).findings()) text += each.code == code ? each.message + "\n" : "";
    return text;
  }

  TestHost host;
  MapWriter map;
};

inline ::testing::AssertionResult holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

}  // namespace wayside::testing
