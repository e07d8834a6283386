#include <set>

#include <gmock/gmock.h>

#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>
#include <wayside/water_routes.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view two_islands =
    "............\n"
    ".AA......BB.\n"
    "............\n";

class WaterRouting : public ::testing::Test {
 protected:
  Outcome<World> generate(std::string_view grid, Parameters parameters = {}) {
    host.write("map.txt", grid);
    return host.generate<World>({.kind = "water-routes", .parameters = parameters.set("map", "map.txt")});
  }
  WaterRoutes route(std::string_view grid, Parameters parameters = {}) {
    return generate(grid, std::move(parameters))->layer<WaterRoutes>().value();
  }
  static Texts waypoints(const WaterRoutes& layer) {
    Texts list;
    for (const WaterRoute& each : layer.routes()) list.push_back(layer.lock_text(each));
    return list;
  }
  std::string exported(const Content& content, const char* name, Parameters parameters = {}) {
    return std::string(host.encode({.source = name, .parameters = std::move(parameters), .input = content})->chars());
  }

  TestHost host;
};

TEST_F(WaterRouting, TakesTheShortWayOverTheEdgeOnlyOnAnAxisThatWraps) {
  EXPECT_THAT(waypoints(route(two_islands)), ElementsAre("2,1 9,1"));
  EXPECT_THAT(waypoints(route(two_islands, {{"wrap", "y"}})), ElementsAre("2,1 9,1"));
  const WaterRoutes wrapped = route(two_islands, {{"wrap", "x"}});
  EXPECT_THAT(waypoints(wrapped), ElementsAre("10,1 13,1"));
  EXPECT_THAT(wrapped.cells(wrapped.routes()[0]),
              ElementsAre(MapCell{10, 1}, MapCell{11, 1}, MapCell{0, 1}, MapCell{1, 1}));
}

TEST_F(WaterRouting, CrossesDiagonallyFromCornerToCorner) {
  constexpr std::string_view grid = "........\n.A......\n........\n........\n........\n........\n......B.\n........\n";
  EXPECT_THAT(waypoints(route(grid, {{"wrap", "both"}})), ElementsAre("6,6 9,9"));
}

TEST_F(WaterRouting, StraightFirstPrefersALongStraightRouteToAShortBentOne) {
  constexpr std::string_view grid = "..........\n.A......B.\n..........\n....B.....\n..........\n";
  EXPECT_EQ(route(grid).routes()[0].cell_count, 4U);
  EXPECT_THAT(waypoints(route(grid, {{"straight_first", true}})), ElementsAre("1,1 8,1"));
}

TEST_F(WaterRouting, MapsWithNothingToJoinGiveNoRoutesAndNoComplaint) {
  for (const auto& [grid, continents] : std::vector<std::pair<std::string_view, std::size_t>>{
           {"...\n...\n", 0}, {"AB\nCC\n", 1}, {"A.A\n...\n", 1}, {".", 0}, {"A", 1}}) {
    const auto world = generate(grid, {{"wrap", "both"}, {"max_hops", 1}});
    EXPECT_EQ(messages(world), "") << grid;
    EXPECT_TRUE(world->layer<WaterRoutes>()->routes().empty());
    EXPECT_EQ(world->layer<WaterRoutes>()->graph().continent_count(), continents);
    EXPECT_THAT(exported(*world, "map.svg"), HasSubstr("</svg>"));
    EXPECT_THAT(exported(*world, "map.png"), HasSubstr("IEND"));
  }
}

TEST_F(WaterRouting, AStraitAlongTheEdgeFallsBackToLevelOne) {
  const WaterRoutes layer = route("AAA..BB\nAAA..BB\n");
  ASSERT_EQ(layer.routes().size(), 1U);
  EXPECT_EQ(layer.routes()[0].level, 1U);
  EXPECT_EQ(layer.routes()[0].cell_count, 4U);
}

TEST_F(WaterRouting, ContinentsThatNoAllowedLevelJoinsAreNamed) {
  EXPECT_THAT(messages(generate("AAA..BB\nAAA..BB\n", {{"max_level", 0}})),
              HasSubstr("2 continents are still apart, since no route within max_level joins them: 'A', 'B'"));
}

TEST_F(WaterRouting, TerritoriesThatMeetAtACornerAreJoinedAroundItAtLevelThree) {
  const WaterRoutes layer = route("A.\n.B\n");
  ASSERT_EQ(layer.routes().size(), 1U);
  EXPECT_EQ(layer.routes()[0].level, 3U);
  EXPECT_EQ(layer.waypoints(layer.routes()[0]).size(), 3U);
}

constexpr std::string_view horseshoe =
    ".........\n"
    ".A.....E.\n"
    ".B.....D.\n"
    ".B.....D.\n"
    ".CCCCCCC.\n";

TEST_F(WaterRouting, AShortcutJoinsTerritoriesTooManyHopsApart) {
  EXPECT_TRUE(route(horseshoe, {{"max_hops", 4}}).routes().empty());
  const WaterRoutes layer = route(horseshoe, {{"max_hops", 3}});
  EXPECT_THAT(waypoints(layer), ElementsAre("1,1 7,1"));
  EXPECT_EQ(layer.routes()[0].shortcut, 1U);
  EXPECT_THAT(layer.graph().hops_from(0), ElementsAre(0, 1, 2, 2, 1));
  EXPECT_EQ(layer.far_pair_count(), 0U);
}

TEST_F(WaterRouting, PairsThatStayTooFarApartAreListed) {
  const auto world = generate("ABCD\n", {{"max_hops", 2}});
  EXPECT_THAT(messages(world), HasSubstr("more than 2 hops apart"));
  EXPECT_THAT(world->layer<WaterRoutes>()->far_pairs(), ElementsAre(TerritoryPair{0, 3}));
}

TEST_F(WaterRouting, ALockedRouteIsKeptInPlaceOfAShorterOne) {
  const WaterRoutes layer = route(two_islands, {{"wrap", "x"}, {"locked", "2,1 9,1"}});
  EXPECT_THAT(waypoints(layer), ElementsAre("2,1 9,1"));
  EXPECT_EQ(layer.routes()[0].locked, 1U);
  EXPECT_EQ(layer.routes()[0].level, 0U);
  EXPECT_EQ(route(two_islands, {{"locked", "2,1 3,0 8,0 9,1"}}).routes()[0].level, 3U);
}

TEST_F(WaterRouting, ALockedRouteWithinTheClearanceOfOtherLandIsLevelOne) {
  constexpr std::string_view grid = ".........\n.A.....B.\n.........\n.........\n....C....\n";
  EXPECT_EQ(route(grid, {{"locked", "1,1 7,1"}, {"clearance", 2}}).routes()[0].level, 0U);
  EXPECT_EQ(route(grid, {{"locked", "1,1 7,1"}, {"clearance", 3}}).routes()[0].level, 1U);
}

TEST_F(WaterRouting, AClearanceThatCannotBeKeptIsAFallback) {
  constexpr std::string_view grid = ".........\n.A..B..C.\n.........\n";
  EXPECT_TRUE(route(grid, {{"clearance", 100'000}, {"max_level", 0}}).routes().empty());
  EXPECT_THAT(messages(generate(grid, {{"clearance", 100'000}})), HasSubstr("fallback level: 2 of 2"));
}

TEST_F(WaterRouting, LockingTheFirstRoutesMakesTheSameRestAgain) {
  const Content map =
      *host.generate({.kind = "territories", .parameters = {{"width", 80}, {"height", 40}, {"islands", true}}});
  Request request{.kind = "water-routes", .parameters = {{"map", map}, {"wrap", "both"}, {"max_hops", 4}}};
  const Texts first = waypoints(*host.generate<World>(request)->layer<WaterRoutes>());
  ASSERT_GT(first.size(), 8U);
  request.parameters.set("locked", Texts(first.begin(), first.begin() + 5));
  EXPECT_EQ(waypoints(*host.generate<World>(request)->layer<WaterRoutes>()), first);
}

TEST_F(WaterRouting, ALockThatIsNoRouteSaysWhy) {
  for (const auto& [lock, reason] :
       std::vector<std::pair<const char*, const char*>>{{"2,1", "give its ends and bends"},
                                                        {"2,1 nine,1", "give its ends and bends"},
                                                        {"3,1 9,1", "starts at 3,1, which is not land"},
                                                        {"2,1 8,1", "ends at 8,1, which is not land"},
                                                        {"2,1 10,1", "runs over land at 9,1"},
                                                        {"2,1 9,2", "along no row, column or diagonal"},
                                                        {"1,1 -2,1", "leaves the map at 0,1"},
                                                        {"1,1 2,1", "no water"},
                                                        {"1,1 1,0 2,1", "one territory"}}) {
    const auto world = generate(two_islands, {{"locked", lock}});
    EXPECT_EQ(world.status(), Status::invalid) << lock;
    EXPECT_THAT(messages(world), HasSubstr(reason));
  }
}

TEST_F(WaterRouting, TheSeedDecidesOnlyBetweenEqualRoutes) {
  constexpr std::string_view grid = "......\n.A..B.\n.A..B.\n.A..B.\n......\n";
  std::set<Texts> seen;
  for (int seed = 0; seed < 30; ++seed) seen.insert(waypoints(route(grid, {{"seed", seed}})));
  EXPECT_THAT(seen, ElementsAre(Texts{"1,1 4,1"}, Texts{"1,2 4,2"}, Texts{"1,3 4,3"}));
}

TEST_F(WaterRouting, StripsAreDashesThatFaceUpOverTheRoute) {
  const World world =
      *generate(two_islands, {{"meshes", "routes"}, {"map.cell_size", Numbers{{10, 20}}}, {"strip_width", 2}});
  const Placements placed = host.traverse(world)->placements();
  ASSERT_EQ(placed.size(), 1U);
  const Mesh mesh = Object(placed.reference(0).wrapped()).mesh();
  const Box box = mesh.bounds();
  EXPECT_NEAR(length(box.min - Vec3d{20, 0.2, 19}) + length(box.max - Vec3d{90, 0.2, 21}), 0, 1e-4);
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles()) {
    area += cross(mesh.positions()[b] - mesh.positions()[a], mesh.positions()[c] - mesh.positions()[a]).y / 2;
  }
  EXPECT_GT(area, 0.5 * 70 * 2);
  EXPECT_LT(area, 0.7 * 70 * 2);
}

TEST_F(WaterRouting, TheReportListsRoutesAndTheGraph) {
  const std::string json = exported(*generate(two_islands, {{"wrap", "x"}}), "map.json");
  EXPECT_THAT(json, HasSubstr(R"("territories":2,"continents":1,"water_routes":1)"));
  EXPECT_THAT(json, HasSubstr(R"("waypoints":"10,1 13,1","cells":[[10,1],[11,1],[0,1],[1,1]])"));
  EXPECT_THAT(json, HasSubstr(R"({"name":"B","area":2,"continent":0,"neighbors":[0]})"));
}

TEST_F(WaterRouting, TheValidatorRefusesARouteThatJumpsOrRunsOverLand) {
  const auto sealed = [&](std::vector<MapCell> cells) {
    const WaterRoute only{.from = 0, .to = 1, .cell_count = static_cast<std::uint32_t>(cells.size())};
    return make_water_routes(host, {.map = route("AA..B\n").map(), .routes = {only}, .cells = std::move(cells)})
        .status();
  };
  EXPECT_EQ(sealed({{1, 0}, {2, 0}, {3, 0}, {4, 0}}), Status::ok);
  EXPECT_EQ(sealed({{1, 0}, {2, 0}, {4, 0}}), Status::invalid);
  EXPECT_EQ(sealed({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}), Status::invalid);
  EXPECT_EQ(sealed({{1, 0}, {2, 1}, {3, 0}, {4, 0}}), Status::invalid);
}

TEST_F(WaterRouting, FlatLandAndSeaCountTogetherAgainstTheVertexLimit) {
  host.configure({.limits = {.vertices = 27}});
  EXPECT_THAT(messages(generate(two_islands)), HasSubstr("28 vertices of land and sea are over the limit"));
}

using WaterPicture = WaterRouting;

TEST_F(WaterPicture, SvgOutlinesEachTerritoryAndKeepsItsNameAsText) {
  const std::string svg = exported(*generate("<<<.\n<.<.\n<<<&\n"), "map.svg", {{"cell_pixels", 10}});
  EXPECT_THAT(svg, HasSubstr(R"(d="M40 40H70V70H40V40ZM50 60H60V50H50V60Z"><title>&#60;</title>)"));
  EXPECT_THAT(svg, HasSubstr("<title>&#38;</title>"));
}

TEST_F(WaterPicture, ANameThatIsNotUtf8OrNoCharacterOfXmlIsMended) {
  const TerritoryMap map = *make_territory_map(host, {{2, 1}, {0, 1}, {{"Caf\xE9\x01"}, {"a\xEF\xBF\xBFz"}}});
  EXPECT_THAT(exported(map, "map.svg"), HasSubstr("<title>Café </title>"));
  EXPECT_THAT(exported(map, "map.svg"), HasSubstr("<title>a z</title>"));
}

TEST_F(WaterPicture, ARouteOverTheEdgeHasItsNumberOnBothSides) {
  const std::string svg = exported(*generate(two_islands, {{"wrap", "x"}}), "map.svg", {{"cell_pixels", 10}});
  EXPECT_THAT(svg, HasSubstr(R"(<text x="14" y="59.5">1</text>)"));
  EXPECT_THAT(svg, HasSubstr(R"(<text x="186" y="59.5">1</text>)"));
  EXPECT_THAT(exported(*generate(two_islands), "map.svg"), Not(HasSubstr(">1</text>")));
}

TEST_F(WaterPicture, PngShowsTwoColoursOfLandAndADashedRoute) {
  host.write("map.png", exported(*generate(two_islands), "map.png", {{"cell_pixels", 20}}));
  const Texture picture = *host.load<Texture>("map.png");
  ASSERT_EQ(picture.width(), 12 * 20 + 80U);
  const auto middle_row = picture.pixels<std::uint8_t>().subspan(std::size_t{70} * picture.width(), picture.width());
  const Pixel8 sea = middle_row[50];
  EXPECT_EQ((std::set{sea, middle_row[70], middle_row[250]}).size(), 3U);
  int gaps = 0;
  for (std::size_t x = 105; x < 215; ++x) gaps += middle_row[x] == sea && middle_row[x + 1] != sea ? 1 : 0;
  EXPECT_GE(gaps, 3);
}

TEST_F(WaterPicture, NoMarkCoversASmallIsland) {
  const World world = *generate("..........\n.AA.....B.\n.AA.......\n.......CC.\n..........\n");
  const auto pixels = [&](const Content& content, const char* name) {
    host.write(name, exported(content, name, {{"cell_pixels", 2}}));
    return *host.load<Texture>(name);
  };
  const TerritoryMap map = world.layer<WaterRoutes>()->map();
  const Texture bare = pixels(map, "bare.png");
  const Texture marked = pixels(world, "marked.png");
  int changed = 0;
  for (std::size_t i = 0; i < std::size_t{bare.width()} * bare.height(); ++i) {
    if (bare.pixels<std::uint8_t>()[i] == marked.pixels<std::uint8_t>()[i]) continue;
    ++changed;
    EXPECT_EQ(map.at({static_cast<int>(i % bare.width() / 2) - 20, static_cast<int>(i / bare.width() / 2) - 20}),
              TerritoryMap::water);
  }
  EXPECT_GT(changed, 50);

  const auto over_routes = [&](int cell_pixels) {
    const std::string svg = exported(world, "map.svg", {{"cell_pixels", cell_pixels}});
    return svg.substr(svg.find(R"(<g id="islets")"));
  };
  EXPECT_THAT(over_routes(2), HasSubstr(R"(d="M42 42H46V46H42V42Z"><title>A</title>)"));
  EXPECT_THAT(over_routes(40), Not(HasSubstr("<title>A</title>")));
}

TEST_F(WaterPicture, LeavesWorldsWithOtherLayersToThePlan) {
  const Content other = *Builder(host, "acme-layer").seal();
  const World world = *make_world(host, {.layers = {route(two_islands), other}});
  EXPECT_FALSE(host.encode({.source = "map.svg", .plugin = "territory-picture", .input = world}));
  EXPECT_TRUE(host.encode({.source = "map.png", .input = world}));
}

}  // namespace
}  // namespace wayside::testing
