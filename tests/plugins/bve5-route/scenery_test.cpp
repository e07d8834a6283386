// Structures, repeaters and backgrounds.
#include <numbers>

#include <wayside/object.hpp>
#include <wayside/texture.hpp>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

class MapScenery : public MapTest {
 protected:
  Transform put(const std::string& statements) {
    load_map(statements);
    EXPECT_EQ(problems, "");
    return placed("a").at(0).transform;
  }

  /// In the world, of a model `a` with these vertices.
  std::vector<Vec3d> deformed(std::initializer_list<const char*> vertices, const std::string& statements) {
    std::string model = "CreateMeshBuilder\n";
    for (const char* each : vertices) model.append("AddVertex,").append(each) += '\n';
    host.write("/Railway/Object/a.csv", model + "AddFace,0,1,2\n");
    const Transform transform = put(statements);
    const Mesh mesh = host.resolve<Object>(placed("a").at(0).reference)->mesh();
    std::vector<Vec3d> points;
    for (const Vec3f each : mesh.positions()) points.push_back(transform.point(to_double(each)));
    return points;
  }
};

TEST_F(MapScenery, AStructureTurnsAboutZThenXThenY) {
  EXPECT_TRUE(near(-put("Structure['a'].Put(0, 0, 0, 0, 0, 90, 0);").z, bve(1, 0, 0))) << "its nose swings right";
  EXPECT_TRUE(near(-put("Structure['a'].Put(0, 0, 0, 0, 90, 0, 0);").z, bve(0, -1, 0))) << "its nose dips";
  EXPECT_TRUE(near(put("Structure['a'].Put(0, 0, 0, 0, 0, 0, 90);").x, bve(0, 1, 0))) << "its right side lifts";
  // Its right side goes up, then forward, then right.
  const Transform all = put("10; Structure['a'].Put(0, 1, 2, 3, 90, 90, 90);");
  EXPECT_TRUE(near(all.x, bve(1, 0, 0)));
  EXPECT_TRUE(near(all.origin, bve(1, 2, 13)));
}

TEST_F(MapScenery, TiltFollowsTheGradientAndTheCant) {
  const std::string line = "Curve.SetGauge(0.5); Curve.Begin(-1000, 0.3); Gradient.Begin(750);";
  EXPECT_EQ(put(line + "Structure['a'].Put0(0, 0, 0);"), Transform());
  EXPECT_TRUE(near(-put(line + "Structure['a'].Put0(0, 1, 0);").z, bve(0, 0.6, 0.8)));
  EXPECT_TRUE(near(put(line + "Structure['a'].Put0(0, 2, 0);").y, bve(-0.6, 0.8, 0)));
}

TEST_F(MapScenery, ASpanPointsAlongTheChord) {
  EXPECT_TRUE(near(-put("Curve.Begin(100); Structure['a'].Put0(0, 0, 40);").z, bve(std::sin(0.2), 0, std::cos(0.2))));
  const Transform behind = put("Curve.Begin(100); 40; Structure['a'].Put0(0, 0, -40);");
  EXPECT_TRUE(near(-behind.z, bve(std::sin(0.4), 0, std::cos(0.4)))) << "a negative span gives the tangent";
  const std::string loop = "Track[1].Position(0); 40; Track[1].Position(30); Track[1].Position(-50); 0;";
  EXPECT_TRUE(near(-put(loop + "Structure['a'].Put0(1, 0, 0);").z, bve(0.6, 0, 0.8)));
  EXPECT_TRUE(near(-put(loop + "Structure['a'].Put0(1, 0, 40);").z, bve(0.6, 0, 0.8))) << "it ends before the step";
}

TEST_F(MapScenery, ATrackRangeCoversItsModel) {
  host.write("/Railway/Object/a.csv", "CreateMeshBuilder\nCube, 1, 1, 60\nTranslate, 0, 0, 50\n");
  load_map("500; Structure['a'].Put(0, 0, 0, 0, 0, 180);");
  EXPECT_EQ(railway.disposal(), Disposal::accurate);
  EXPECT_EQ(placed("a").at(0).track, (TrackRange{500, 375, 525}));
}

TEST_F(MapScenery, ARepeaterCyclesAndStopsShortOfItsEnd) {
  load_map(
      "10; Repeater['r'].Begin0(0, 0, 0, 10, 'a', '', 'b', 'gone'); 65; Repeater['R'].Begin(0,,,,,,,,, 0.1, 'c');"
      "65.3; Repeater['r'].End();");
  EXPECT_EQ(positions("a"), (Positions{10, 50}));
  EXPECT_EQ(positions("b"), Positions{30});
  EXPECT_EQ(placed("c").size(), 3U);
  EXPECT_TRUE(reported("map.txt:2: error", "no structure list has the key 'gone'"));
}

TEST_F(MapScenery, ARepeaterThatNeverEndsRunsPastTheLastStop) {
  host.write("/line/stations.txt", "BveTs Station List 2.00\nend, End\n");
  const std::string repeater = "Repeater[1].Begin0(0, 0, 0, 250, 'a'); 400; SpeedLimit.End();";
  load_map(repeater);
  EXPECT_EQ(positions("a"), (Positions{0, 250, 500, 750}));
  load_map(repeater + "Station.Load('stations.txt'); 100; Station['end'].Put();");
  EXPECT_EQ(positions("a"), (Positions{0, 250, 500}));
}

TEST_F(MapScenery, ARepeaterWithNoIntervalPlacesNothing) {
  load_map("Repeater[1].Begin0(0, 0, 0, 0, 'a'); Repeater[2].Begin0(0, 0, 0, -5, 'a');");
  EXPECT_TRUE(world.placements().empty());
  EXPECT_TRUE(reported("map.txt:2: warning", "interval"));
}

TEST_F(MapScenery, ARunawayRepeaterIsRefusedAtItsLine) {
  for (const std::string interval : {"0.00001", "1e-300"}) {
    refusal("Repeater[1].Begin0(0, 0, 0, 25, 'a');\nRepeater[2].Begin0(0, 0, 0, " + interval + ", 'a');");
    EXPECT_TRUE(reported("map.txt:3: error", "limits.placements"));
  }
}

TEST_F(MapScenery, PutBetweenKeepsEachSidesMarginFromItsTrack) {
  // Made for tracks 9 m apart.
  const std::initializer_list<const char*> platform{"2,1,0", "7,1,0", "7,1,20", "4.5,3,20"};
  const std::string tracks =
      "100; Track[1].Position(1, 0); Track[2].Position(12, 2); 120; Track[2].Position(15, 4); 100;";
  const auto points = deformed(platform, tracks + "Structure['a'].PutBetween(1, 2);");
  EXPECT_TRUE(near(points.at(0), bve(3, 1, 100), 1e-5));
  EXPECT_TRUE(near(points.at(1), bve(10, 3, 100), 1e-5));
  EXPECT_TRUE(near(points.at(2), bve(13, 5, 120), 1e-5));
  EXPECT_TRUE(near(points.at(3), bve(8, 5, 120), 1e-5));
  EXPECT_TRUE(near(deformed(platform, tracks + "Structure['a'].PutBetween(1, 2, 1);").at(2), bve(13, 1, 120), 1e-5));
}

TEST_F(MapScenery, PutBetweenBendsWithTheLineAndWorksToTheLeft) {
  const auto points = deformed({"0,0,0", "-5,0,50", "0,0,50"},
                               "Curve.Begin(100); Track[1].Position(-8); Structure['a'].PutBetween(0, 1);");
  EXPECT_TRUE(near(points.at(1), bve(100 - 108 * std::cos(0.5), 0, 108 * std::sin(0.5)), 1e-5));
  EXPECT_TRUE(near(points.at(2), bve(100 - 100 * std::cos(0.5), 0, 100 * std::sin(0.5)), 1e-5));
}

TEST_F(MapScenery, ABackgroundIsItsModelSeenFromTheOrigin) {
  // A red wall ahead, a blue one that is nearer and lower, and a green ceiling.
  const auto wall = [](const std::string& size, const std::string& at, const std::string& color) {
    return "CreateMeshBuilder\nCube," + size + "\nTranslate," + at + "\nSetColor," + color + "\n";
  };
  host.write("/Railway/Object/a.csv", wall("5,1,0.01", "0,1,50", "0,0,255") +
                                          wall("100,20,0.01", "0,20,100", "255,0,0") +
                                          wall("900,0.01,900", "0,700,0", "0,255,0"));
  load_map("Background.Change('b'); Background.Change('a'); 300; Background.Change('b');");
  ASSERT_EQ(railway.backgrounds().size(), 2U);
  EXPECT_TRUE(world.placements().empty());
  const Background background = railway.background_at(299).value();
  EXPECT_TRUE(background.repeats == 1 && background.keep_aspect);

  const Texture picture = *host.resolve<Texture>(background.texture);
  const auto seen = [&](double bearing, double slope) {
    const double column = (bearing + 60) / 360 * picture.width();
    const double row = 0.75 * picture.height() - slope * picture.width() / (2 * std::numbers::pi);
    return picture
        .pixels<std::uint8_t>()[static_cast<std::size_t>(row) * picture.width() + static_cast<std::size_t>(column)];
  };
  EXPECT_EQ(seen(0, 0.02), (Pixel8{0, 0, 255, 255}));
  EXPECT_EQ(seen(0, 0.39), (Pixel8{255, 0, 0, 255}));
  EXPECT_EQ(seen(44, 0.1), (Pixel8{255, 0, 0, 255}));
  EXPECT_EQ(seen(46, 0.1), Pixel8());
  EXPECT_EQ(seen(0, 0.41), Pixel8());
  for (const double bearing : {-59.9, 0.0, 100.0, 180.0, 299.9}) EXPECT_EQ(seen(bearing, 1), (Pixel8{0, 255, 0, 255}));
}

}  // namespace
}  // namespace wayside::testing
