// Small roads whose right file can be worked out. A world's (x, z) is the file's (x, -y).
#include <numbers>

#include <wayside/road_spans.hpp>
#include <wayside/sdk/georeference.hpp>

#include "checks.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class OpenDrive : public OpenDriveTest {
 protected:
  xodr::File file() { return exported(sketch.seal(host)); }

  void add_tee() { sketch.road({{0, 0}, {100, 0}}).road({{100, 0}, {200, 0}}).road({{100, 0}, {100, 100}}); }

  /// The type of each lane's mark, from left to right.
  std::vector<std::string> marks(LaneCounts lanes) {
    sketch = Sketch().road({{0, 0}, {100, 0}}, 3.5 * (lanes.forward + lanes.backward), lanes);
    const xodr::File read = file();
    std::vector<std::string> types;
    for (const pugi::xpath_node mark : read.roads.at(0).node.select_nodes(".//roadMark")) {
      types.emplace_back(mark.node().attribute("type").value());
    }
    return types;
  }

  /// Each as its kind and the x of its two ends.
  static std::vector<std::string> structures(const xodr::Road& road) {
    std::vector<std::string> found;
    for (const pugi::xml_node node : road.node.child("objects")) {
      const double s = node.attribute("s").as_double();
      const auto x = [&](double at) { return " " + std::to_string(std::lround(road.pose(at).at.x)); };
      found.push_back(node.name() + x(s) + x(s + node.attribute("length").as_double()));
    }
    return found;
  }

  Outcome<Bytes> encode_at(const sdk::Georeference& place) {
    sketch = Sketch().road({{0, 0}, {1000, 1000}});
    Builder layer(host, sketch.seal(host));
    return encode(*sdk::set_georeference(layer, place).seal());
  }
  static std::string projection(const Outcome<Bytes>& bytes) {
    return xodr::File(bytes->chars()).root.child("header").child_value("geoReference");
  }
  static double term(const std::string& text, const std::string& name) {
    return std::stod(text.substr(text.find("+" + name + "=") + name.size() + 2));
  }
};

TEST_F(OpenDrive, AStraightRoadIsOneLineWithOneGrade) {
  sketch.road({{0, 0}, {30, -40}, {60, -80}, {300, -400}});
  for (Vec3d& point : sketch.data.points) point.y = 20 + point.x / 6;
  const xodr::File read = file();
  EXPECT_TRUE(is_continuous(read));
  const xodr::Road& road = read.roads.at(0);
  ASSERT_EQ(road.pieces.size(), 1U);
  EXPECT_TRUE(road.node.child("planView").child("geometry").child("line"));
  EXPECT_NEAR(road.pieces[0].start.heading, std::atan2(4, 3), 1e-9);
  EXPECT_NEAR(road.length, 500 - 7, 1e-6);  // Half a width at each end is for turning round.
  ASSERT_EQ(road.elevation.size(), 1U);
  EXPECT_NEAR(road.elevation[0].a, 20.35, 1e-9);
  EXPECT_NEAR(road.elevation[0].b, 0.1, 1e-9);
  EXPECT_EQ(road.elevation[0].c, 0);
  EXPECT_EQ(xodr::value_at(road.widths.at(-1), 100), 3.5);
  EXPECT_STREQ(road.node.attribute("name").value(), "road");
}

TEST_F(OpenDrive, ABendKeepsItsRadiusAndIsEnteredGradually) {
  std::vector<Vec2d> points{{-200, 0}};
  for (int degrees = 0; degrees <= 90; degrees += 6) {
    const double angle = degrees * std::numbers::pi / 180;
    points.push_back({50 * std::sin(angle), 50 * std::cos(angle) - 50});
  }
  points.push_back({50, -250});
  sketch.road(points);
  const xodr::File read = file();
  const xodr::Road& road = read.roads.at(0);
  EXPECT_EQ(road.pose(150).curvature, 0);
  for (int s = 215; s < 258; ++s) EXPECT_NEAR(road.pose(s).curvature, 1.0 / 50, 0.0004) << s;
  for (const xodr::Piece& piece : road.pieces) EXPECT_LT(std::abs(piece.sharpness), 1.0 / 50 / 5);
  EXPECT_LT(road.pieces.size(), 20U);
}

TEST_F(OpenDrive, ASlightCornerAndACrestAreRoundedNearby) {
  sketch.road({{0, 0}, {500, 0}, {1000, 60}});
  sketch.data.points[1].y = 25;
  const xodr::File read = file();
  EXPECT_TRUE(is_continuous(read));
  const xodr::Road& road = read.roads.at(0);
  EXPECT_NEAR(road.pose(470).at.y, 0, 0.001);
  EXPECT_NEAR(road.pose(496.5).at.y, -0.15, 0.1);
  EXPECT_NEAR(xodr::value_at(road.elevation, 476.5), 24, 0.01);
  EXPECT_NEAR(xodr::value_at(road.elevation, 496.5), 24.96, 0.03);
}

TEST_F(OpenDrive, ATeeHasAConnectingRoadForEachTurn) {
  add_tee();
  for (const std::string side : {"right", "left"}) {
    const xodr::File read = exported(*generate(sketch.seal(host), {{"traffic", side}}));
    EXPECT_TRUE(is_continuous(read));
    std::vector<std::size_t> connections;
    for (const pugi::xml_node junction : read.root.children("junction")) {
      connections.push_back(junction.select_nodes("connection").size());
    }
    EXPECT_THAT(connections, ::testing::UnorderedElementsAre(6, 1, 1, 1));
    for (const xodr::Road& road : read.roads) {
      EXPECT_STREQ(road.node.attribute("rule").value(), side == "left" ? "LHT" : "RHT");
    }
    // Eastbound traffic that keeps right is south of the middle.
    const xodr::Road& west = read.roads.at(0);
    EXPECT_NEAR(west.point(west.runs_forward(1) ? 1 : -1, 10).z, side == "left" ? -1.75 : 1.75, 1e-9);
  }
}

TEST_F(OpenDrive, UnevenLanesStayBetweenTheKerbs) {
  sketch.road({{0, 0}, {100, 0}}, 9, {2, 1});
  const xodr::File read = file();
  EXPECT_TRUE(is_continuous(read));
  EXPECT_NEAR(read.roads.at(0).point(1, 50, 1).z, -4.5, 1e-9);
  EXPECT_NEAR(read.roads.at(0).point(-2, 50, 1).z, 4.5, 1e-9);
}

TEST_F(OpenDrive, AOneWayRoadThatLeadsNowhereHasNoJunctions) {
  sketch.road({{0, 0}, {100, 0}}, 4, {1, 0});
  const xodr::File read = file();
  ASSERT_EQ(read.roads.size(), 1U);
  EXPECT_FALSE(read.roads[0].node.child("link").first_child());
  EXPECT_FALSE(read.root.child("junction"));
  EXPECT_NEAR(read.roads[0].point(-1, 50).z, 0, 1e-9);
}

TEST_F(OpenDrive, MarksAreSolidAtTheKerbsAndBetweenBusyDirections) {
  EXPECT_THAT(marks({1, 1}), ElementsAre("solid", "broken", "solid"));
  EXPECT_THAT(marks({2, 2}), ElementsAre("solid", "broken", "solid", "broken", "solid"));
  EXPECT_THAT(marks({2, 0}), ElementsAre("solid", "broken", "solid"));
}

TEST_F(OpenDrive, CrossfallTiltsTheRoadAndKeepsItsWidthInPlan) {
  sketch.road({{0, 0}, {100, 0}});
  const xodr::File read = exported(*Builder(host, sketch.seal(host)).copy("crossfall", std::array{0.3, 0.3}).seal());
  EXPECT_TRUE(is_continuous(read));
  const Vec3d right_kerb = read.roads.at(0).point(-1, 50, 1);
  EXPECT_NEAR(right_kerb.y, 0.3 * 3.5, 1e-9);
  EXPECT_NEAR(right_kerb.z, 3.5, 1e-9);
}

TEST_F(OpenDrive, SpansKeepTheirPlacesOverEdgesThatRunEitherWay) {
  sketch.road({{0, 0}, {20, 0}, {50, 0}, {80, 0}, {100, 0}}).road({{200, 0}, {170, 0}, {150, 0}, {130, 0}, {100, 0}});
  const std::vector<RoadSpan> spans{{0, SpanKind::tunnel, 1, 2},
                                    {0, SpanKind::bridge, 3, 4},
                                    {1, SpanKind::bridge, 1, 2},
                                    {1, SpanKind::bridge, 3, 4}};
  const xodr::File read = exported(*Builder(host, sketch.seal(host)).copy("edge_spans", spans).seal());
  EXPECT_THAT(structures(read.roads.at(0)), ElementsAre("tunnel 20 50", "bridge 80 130", "bridge 150 170"));
  EXPECT_THAT(structures(read.roads.at(1)), IsEmpty());
}

TEST_F(OpenDrive, ABridgeRunsOnThroughAJunction) {
  add_tee();
  const std::vector<RoadSpan> spans{{0, SpanKind::bridge, 0, 1}, {1, SpanKind::bridge, 0, 1}};
  const xodr::File read = exported(*Builder(host, sketch.seal(host)).copy("edge_spans", spans).seal());
  // Two ways, the two turns between them, and their two dead ends.
  EXPECT_EQ(read.root.select_nodes("road/objects/bridge").size(), 6U);
  EXPECT_THAT(structures(read.roads.at(2)), IsEmpty());
}

TEST_F(OpenDrive, ALayersOwnBridgeIsARoadWithItsName) {
  sketch.road({{0, 0}, {100, 0}});
  sketch.data.bridges = {{"Iron", {100, 0, 0}, {200, 0, 0}, 7}};
  const xodr::File read = exported(*Builder(host, sketch.seal(host)).value("join_touching", true).seal());
  const pugi::xml_node road = read.root.find_child_by_attribute("road", "name", "Iron");
  EXPECT_NEAR(road.child("objects").child("bridge").attribute("length").as_double(), 95, 4);
}

TEST_F(OpenDrive, EveryRoadsLayerOfAWorldIsWritten) {
  add_tee();
  const Roads other = Sketch().road({{0, 500}, {100, 500}}).seal(host);
  const xodr::File read = exported(*make_world(host, {"Two", {sketch.seal(host), other}}));
  EXPECT_TRUE(is_continuous(read));
  EXPECT_EQ(read.roads.size(), 3 + 9 + 1 + 2U);
  EXPECT_NEAR(read.root.child("header").attribute("south").as_double(), -501.75, 1e-9);
}

TEST_F(OpenDrive, NamesStayText) {
  add_tee();
  sketch.data.templates[0].name = "<a b=\"c\">&\x01\xEF\xBF\xBF\xC3\xA9";
  const xodr::File read = exported(*make_world(host, {"]]>\"&", {sketch.seal(host)}}));
  EXPECT_STREQ(read.roads.at(0).node.attribute("name").value(), "<a b=\"c\">& \xEF\xBF\xBD\xC3\xA9");
  EXPECT_STREQ(read.root.child("header").attribute("name").value(), "]]>\"&");
}

TEST_F(OpenDrive, ANameThatIsNotUtf8IsReadAsCp1252) {
  add_tee();
  sketch.data.templates[0].name = "Caf\xE9\n'\x80'";
  EXPECT_STREQ(file().roads.at(0).node.attribute("name").value(), "Caf\xC3\xA9 '\xE2\x82\xAC'");
}

TEST_F(OpenDrive, AGridInDegreesIsEquirectangular) {
  // A degree north is 100 km, and a degree east half of that.
  sdk::Georeference place{{{{0, 0}, {5000, 0}, {0, 10000}}}, {{{10, 60}, {10.1, 60}, {10, 59.9}}}};
  EXPECT_EQ(projection(encode_at(place)), "");
  place.degrees = sdk::lattice_coordinates(place, 2);
  const std::string text = projection(encode_at(place));
  EXPECT_THAT(text, ::testing::StartsWith("+proj=eqc "));
  EXPECT_NEAR(term(text, "lat_ts"), 60, 1e-9);
  EXPECT_NEAR(term(text, "R"), 100'000 * 180 / std::numbers::pi, 1e-4);
  EXPECT_NEAR(term(text, "lon_0") - term(text, "x_0") / 50'000, 10, 1e-9);
  EXPECT_NEAR(term(text, "lat_0") - term(text, "y_0") / 100'000, 60, 1e-9);
}

TEST_F(OpenDrive, AGeoreferenceThatCannotBeExactSaysHowFarOutItIs) {
  // On the equator a degree is 111,319 m east and 110,574 m north.
  sdk::Georeference place{{{{0, 0}, {1113.19, 0}, {0, 1105.74}}}, {{{10, 0}, {10.01, 0}, {10, -0.01}}}};
  place.degrees = sdk::lattice_coordinates(place, 2);
  const auto near = encode_at(place);
  EXPECT_EQ(messages(near), "");
  EXPECT_NEAR(term(projection(near), "k_0"), 1, 1e-5);
  EXPECT_NEAR(term(projection(near), "lonc"), 10 + 500 / 111'319.0, 1e-7);
  place.corners[1].x *= 2;
  EXPECT_THAT(messages(encode_at(place)), HasSubstr("m out at the edge of the roads"));
}

TEST_F(OpenDrive, ContentWithNothingToDriveOnIsRefused) {
  EXPECT_THAT(messages(encode(*make_world(host))), HasSubstr("it has no roads"));
  sketch.road({{0, 0}, {100, 0}}, 2, {0, 0});
  EXPECT_THAT(messages(encode(sketch.seal(host))), HasSubstr("none of the roads has a lane"));
}

TEST_F(OpenDrive, LanesWithNoLengthAreAnError) {
  sketch.road({{0, 0}, {100, 0}});
  const Roads laid = *generate(sketch.seal(host));
  const Content flat = *Builder(host, lanes_of(laid)).copy("way.points", std::vector<Vec3d>(2)).seal();
  EXPECT_THAT(messages(encode(*Builder(host, laid).set(Lanes::type_name, flat).seal())),
              HasSubstr("way 0 of the roads has no length"));
}

TEST_F(OpenDrive, TheFileIsHeldToTheLimit) {
  add_tee();
  Configuration configuration;
  configuration.limits.file_bytes = 5000;
  host.configure(configuration);
  EXPECT_THAT(messages(encode(sketch.seal(host))), HasSubstr("file_bytes"));
}

}  // namespace
}  // namespace wayside::testing
