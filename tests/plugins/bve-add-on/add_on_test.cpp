#include <gmock/gmock.h>

#include <wayside/plugin.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

#include "support/zip.hpp"

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;

ZipEntry plate() { return {"Railway/Object/a.csv", "CreateMeshBuilder\nCube,1,1,1"}; }

ZipEntry csv_route(const std::string& name, const std::string& more = {}) {
  return {"Railway/Route/" + name, "Structure.FreeObj(0) a.csv\nWith Track\n0, .FreeObj 0;0\n" + more};
}

class AddOn : public ::testing::Test {
 protected:
  Outcome<Content> open(const std::vector<ZipEntry>& files, Parameters parameters = {}) {
    host.write("/add-on.zip", stored_zip(files));
    return host.load({.source = "/add-on.zip", .parameters = std::move(parameters)});
  }

  TestHost host;
};

TEST_F(AddOn, NamingTheArchiveGivesItsOnlyRoute) {
  const auto world =
      open({plate(), csv_route("line.csv"), {"read me.txt", "Track.Pitch"}, {"__MACOSX/Railway/._line.rw", "twin"}});
  EXPECT_EQ(messages(world), "");
  EXPECT_EQ(digest(*world), digest(*host.load("/add-on.zip/Railway/Route/line.csv")));
  EXPECT_EQ(World(*world).placements()[0].reference.source(), "/add-on.zip/Railway/Object/a.csv");
  EXPECT_EQ(host.describe({.source = "/add-on.zip"})->text("title"), "line");
}

TEST_F(AddOn, AScenarioIsARouteAndItsMapIsNot) {
  const auto world = open({{"Heath/scenario.txt", "BveTs Scenario 2.00\nTitle = Heath\nRoute = maps\\map.txt"},
                           {"Heath/maps/map.txt", "BveTs Map 2.02\n0; Curve.Begin(600); 100; Curve.End();"}});
  ASSERT_TRUE(world) << messages(world);
  EXPECT_EQ(World(*world).title(), "Heath");
}

TEST_F(AddOn, TheRouteGetsTheRequestsParameters) {
  const auto world = open({plate(), csv_route("line.csv", "$Rnd(100;900), .FreeObj 0;0")}, {{"random", "lowest"}});
  EXPECT_EQ(World(*world).placements()[1].track.position, 100);
}

TEST_F(AddOn, SeveralRoutesOfAnyFormatAreListed) {
  const auto world = open({csv_route("day.csv"),
                           {"Railway/Route/old.RW", "[Railway]"},
                           {"Scenarios/new.txt",
                            "\xEF\xBB\xBF"
                            "BveTs Scenario 2.00\nRoute = map.csv"},
                           {"Scenarios/map.csv", "BveTs Map 2.02\nStructure.Load('list.txt');"}});
  EXPECT_THAT(messages(world),
              HasSubstr("3 routes: 'Railway/Route/day.csv', 'Railway/Route/old.RW', 'Scenarios/new.txt'"));
  // So `check` still takes it for a folder of files.
  EXPECT_EQ(host.probe({.source = "/add-on.zip"}).status(), Status::declined);
}

TEST_F(AddOn, FilesThatARouteIncludesAreNoRoutes) {
  const auto world = open({plate(),
                           csv_route("line.csv", "$Include(parts\\Rain (1).csv:50; 1; parts\\list.txt; 3)"),
                           csv_route("parts/rain (1).csv"),
                           {"Railway/Route/parts/list.txt", "$include (parts/sun.csv)"},
                           csv_route("parts/sun.csv")});
  ASSERT_TRUE(world) << messages(world);
  EXPECT_EQ(World(*world).title(), "line");
}

TEST_F(AddOn, RoutesThatIncludeEachOtherAreBothListed) {
  EXPECT_THAT(messages(open({csv_route("a.csv", "$Include(b.csv)"), csv_route("b.csv", "$Include(a.csv)")})),
              HasSubstr("2 routes"));
}

TEST_F(AddOn, AnArchiveWithNoRouteOrWithABrokenEndSaysSo) {
  EXPECT_THAT(messages(open({plate()})), HasSubstr("it holds no route"));
  host.write("/cut.zip", stored_zip({csv_route("line.csv")}).substr(0, 70));
  EXPECT_THAT(messages(host.load("/cut.zip")), ::testing::Not(HasSubstr("no route")));
}

class Retitle final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    const World world = *host.load_next<World>(request);
    return Builder(host, world).text("title", std::string(world.title()) + "!").seal();
  }
};

TEST(AddOnOverride, AnOverrideOfWorldsChangesTheRouteOnce) {
  const std::string manifest =
      "format = 1\nid = 'mine'\nversion = '1'\n"
      "loader = [{kind = 'world', priority = 200, override = true}]";
  TestHost host({.linked_plugins = {{manifest, plugin_entry<Retitle>}}});
  host.write("/add-on.zip", stored_zip({plate(), csv_route("line.csv")}));
  EXPECT_EQ(host.load<World>("/add-on.zip")->title(), "line!");
}

}  // namespace
}  // namespace wayside::testing
