// The scene that sdk/quickstart builds.
#include <fstream>

#include <gmock/gmock.h>

#include <wayside/animated_object.hpp>
#include <wayside/heightfield.hpp>
#include <wayside/railway.hpp>
#include <wayside/road_spans.hpp>
#include <wayside/testing.hpp>
#include <wayside/tubes.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

#include "plugins/sage-map/map_writer.hpp"

namespace wayside::testing {
namespace {

using ::testing::Contains;

TEST(Demo, HasEveryPartOnTheGroundAndOnThePlanWithNoWarning) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  const auto world = host.load<World>("sdk/samples/archipelago/archipelago.toml");
  ASSERT_TRUE(world) << messages(world);
  const auto drawn = host.traverse(*world);
  EXPECT_THAT(messages(world) + messages(drawn), ::testing::Not(::testing::ContainsRegex("warning|error")));

  const Heightfield ground = world->layer<Heightfield>().value();
  const auto above_ground = [&](Vec3d at) { return at.y - ground.height_at(at.x, at.z).value(); };
  const WaterRoutes water = world->layer<WaterRoutes>().value();
  EXPECT_GE(water.map().graph().continent_count(), 4);
  EXPECT_EQ(water.graph().continent_count(), 1);

  Texts road_kinds;
  for (const Content& layer : world->layers()) {
    const auto roads = layer.as<Roads>();
    if (!roads) continue;
    road_kinds.emplace_back(roads->count("pairs") ? "sage" : "generated");
    EXPECT_GE(roads->edges().size(), 10);
    for (const Vec3d node : roads->nodes()) EXPECT_NEAR(above_ground(node), 0.5, roads->count("pairs") ? 0.5 : 2);
  }
  EXPECT_EQ(road_kinds, (Texts{"generated", "sage"}));

  const Roads generated = world->layer<Roads>().value();
  EXPECT_EQ(generated.component_count(), 1);
  ASSERT_EQ(road_spans(generated).size(), 1);
  const RoadSpan bridge = road_spans(generated).front();
  const Vec3d midspan = generated.center_line(generated.edges()[bridge.edge])[(bridge.from + bridge.to) / 2];
  EXPECT_LT(ground.height_at(midspan.x, midspan.z).value(), 0) << "over the sea";
  EXPECT_GT(midspan.y, 5);

  const auto tubes = world->layer<Tubes>().value().tubes();
  EXPECT_GE(tubes.size(), 3);
  for (const Tube& tube : tubes) EXPECT_TRUE(tube.found() && tube.object());

  const Railway railway = world->layer<Railway>().value();
  ASSERT_EQ(railway.stations().size(), 2);
  for (const Station& station : railway.stations()) {
    EXPECT_NEAR(above_ground(railway.rail(0).at(station.track_position).position), 1, 0.2) << station.name;
  }
  for (int metres = 0; metres < railway.end(); ++metres) {
    EXPECT_GT(above_ground(railway.rail(0).at(metres).position), 0.2) << metres;
  }

  Texts animated;
  for (std::size_t i = 0; i < drawn->placements().reference_count(); ++i) {
    const Reference object = drawn->placements().reference(i);
    if (object.wrapped().is(AnimatedObject::type_name)) animated.emplace_back(file_name(object.source()));
  }
  EXPECT_THAT(animated, Contains("lighthouse.csv"));
  EXPECT_EQ(host.load("sdk/samples/archipelago/lighthouse.csv").plugin(), "animated-textures");

  const std::string plan(host.encode({.source = "plan.svg", .input = *world})->chars());
  for (const std::string part :
       {"id=\"terrain\"", "id=\"water-routes\"", "id=\"tubes\"", "id=\"roads-2\"", "id=\"directions_2\"",
        "id=\"main-rail\"", ">Skerry Town<", ">Street<", ">road<", ">lighthouse.csv<"}) {
    EXPECT_NE(plan.find(part), std::string::npos) << part;
  }
}

TEST(Demo, TheTownIsTheMapDescribedHere) {
  MapWriter map{.width = 31, .height = 25, .border = 3, .sample = [](auto, auto) { return 0U; }};
  map.road("Street",
           {{0, 40, capped}, {70, 40}, {160, 40}, {225, 40}, {225, 100}, {160, 100}, {70, 100}, {5, 100, capped}});
  map.road("Street", {{70, -15, capped}, {70, 40}, {70, 100}, {70, 155}, {160, 155}, {160, 100}, {160, 40}});
  map.road("Cobbles", {{115, 44, capped}, {115, 96, capped}});
  std::ostringstream sample;
  sample << std::ifstream("sdk/samples/archipelago/town.map", std::ios::binary).rdbuf();
  if (sample.str() == map.bytes()) return;
  const std::string fresh = ::testing::TempDir() + "town.map";
  std::ofstream(fresh, std::ios::binary) << map.bytes();
  FAIL() << "the sample differs from " << fresh;
}

}  // namespace
}  // namespace wayside::testing
