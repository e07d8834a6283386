// Scenarios, lists, and files as people save them.
#include "fixture.hpp"

namespace wayside::testing {
namespace {

using MapFiles = MapTest;

TEST_F(MapFiles, AScenarioNamesItsMapAndDescribesTheRun) {
  write_map("Curve.Gauge(0.762); 1500; Station['x'].Put();");
  host.write("/line/picture.png", "");
  host.write("/line/car/vehicle.txt", "");
  host.write(
      "/line/run.txt",
      "BveTs Scenario 2.00\n; a note\nTITLE = The run # another\nroute=.\\MAP.txt\nAuthor = Us\nComment = a = b\n"
      "Image = Picture.png\nVehicle = car\\vehicle.txt\n");
  const Parameters facts = *host.describe({.source = "/line/run.txt"});
  EXPECT_EQ(facts, (Parameters{{"title", "The run"},
                               {"description", "a = b"},
                               {"picture", "/line/picture.png"},
                               {"loading_screen", ""},
                               {"train", "/line/car/vehicle.txt"},
                               {"author", "Us"},
                               {"gauge", 0.762},
                               {"length", 1500.0},
                               {"stations", 1}}));
  load_file("run.txt");
  EXPECT_EQ(world.title(), "The run");
  EXPECT_EQ(railway.service().description, "a = b");
  EXPECT_EQ(railway.service().picture.source(), "/line/picture.png");
}

TEST_F(MapFiles, AScenarioChoosesAMapByWeight) {
  for (const std::string gauge : {"1", "2", "3"})
    host.write("/line/" + gauge, "BveTs Map 2.02\nCurve.Gauge(" + gauge + ");");
  host.write("/line/run.txt", "BveTs Scenario 2.00\nRoute = 1 | 2 * 0 | 3 * 4\n");
  std::map<double, int> counts;
  for (int seed = 0; seed < 100; ++seed) {
    ++counts[host.describe({.source = "/line/run.txt", .parameters = {{"seed", seed}}})->number("gauge")];
  }
  EXPECT_EQ(counts[2], 0);
  EXPECT_NEAR(counts[3], 80, 12);
  load_file("run.txt", {{"random", "lowest"}});
  EXPECT_EQ(railway.gauge(), 1);
}

TEST_F(MapFiles, AMissingVehicleOrListIsReportedOnceAndTheRestLoads) {
  write_map("Structure['a'].Put0();\nStation.Load('gone.csv'); Station['x'].Put(); Station['y'].Put();");
  host.write("/line/run.txt", "BveTs Scenario 2.00\nRoute = map.txt\nVehicle = car.txt\n");
  load_file("run.txt");
  EXPECT_TRUE(reported("run.txt:3: warning", "'car.txt' does not exist"));
  EXPECT_TRUE(reported("map.txt:3: error", "'gone.csv' does not exist"));
  EXPECT_EQ(std::count(problems.begin(), problems.end(), '\n'), 2) << problems;
  EXPECT_EQ(railway.service().train, "car.txt");
  EXPECT_EQ(placed("a").size(), 1U);
}

TEST_F(MapFiles, AScenarioWithoutItsMapFailsAtThatLine) {
  host.write("/line/run.txt", "\r\nBveTs Scenario 2.00\r\n\r\nRoute = gone.txt\r\n");
  const auto outcome = attempt_file("run.txt");
  problems = messages(outcome);
  EXPECT_FALSE(outcome);
  EXPECT_TRUE(reported("run.txt:4: error", "'gone.txt' does not exist"));
}

TEST_F(MapFiles, APartOfAMapThatIsOpenedByItselfGetsOnlyANote) {
  host.write("/line/part.txt", "BveTs Map 2.02\nStructure['a'].Put0();");
  load_file("part.txt");
  EXPECT_TRUE(reported("part.txt: note", "loads no lists"));
  EXPECT_EQ(problems.find("error"), std::string::npos) << problems;

  host.write("/line/run.txt", "BveTs Scenario 2.00\nRoute = part.txt");
  load_file("run.txt");
  EXPECT_TRUE(reported("part.txt:2: error", "no structure list has the key 'a'"));
}

TEST_F(MapFiles, AListThatIsLoadedOverAndOverIsRefused) {
  host.write("/line/stations.txt", "BveTs Station List 2.00\n#" + std::string(1'000'000, '-'));
  std::string loads;
  for (int i = 0; i < 100; ++i) loads += "Station.Load('stations.txt');";
  EXPECT_NE(refusal(loads).find("look for a loop"), std::string::npos);
}

TEST_F(MapFiles, ListsAddUpAndARepeatedKeyTakesItsLastRow) {
  host.write("/Railway/Object/more.csv",
             "BveTs Structure\u00A0List 2.00\nA, c.csv\na, d.csv # this one\nlost, lost.x\n");
  load_map(
      "Structure.Load('../Railway/Object/more.csv'); Structure['a'].Put0(); Structure['b'].Put0(); "
      "Structure['lost'].Put0();");
  EXPECT_EQ(placed("d").size(), 1U);
  EXPECT_EQ(placed("b").size(), 1U);
  EXPECT_EQ(world.placements().size(), 2U);
  EXPECT_TRUE(reported("more.csv:4: error", "'lost.x' does not exist"));
}

TEST_F(MapFiles, AListFromASpreadsheetReadsLikeACleanOne) {
  host.write("/line/stations.csv",
             "\xEF\xBB\xBF\"BveTs Station List 2.00:utf-8\",,,\r\n\"# key, name\",x,y\r\n,,,\r\n"
             "\"one\", \"Hill, \"\"Top\"\" #1\" ,'9:00:00',,\r\n");
  load_map("Station.Load('stations.csv'); Station['one'].Put();");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.stations()[0].name, "Hill, \"Top\" #1");
  EXPECT_EQ(railway.stations()[0].arrival, 9 * 3600);

  host.write("/line/stations.csv", "BveTs Station List 2.00;;\none;Hill;9:00:00\n");
  load_map("Station.Load('stations.csv');");
  EXPECT_TRUE(reported("stations.csv:2: error", "not semicolons"));
}

TEST_F(MapFiles, EachFileHasTheEncodingOfItsOwnFirstLine) {
  // The second byte of this letter is a backslash in ASCII.
  host.write("/line/表.csv", plate);
  host.write("/line/japanese.txt", "BveTs Structure List 2.00:Shift_JIS\n\x95\x5C, \x95\x5C.csv\n");
  host.write("/line/stations.txt", "BveTs Station List 2.00\nx, \xC4\xEE\xEC\n");
  load_map("Structure.Load('japanese.txt'); Structure['表'].Put0(); Station.Load('stations.txt'); Station['x'].Put();",
           {{"encoding", "cp1251"}});
  EXPECT_EQ(problems, "");
  EXPECT_EQ(placed("表").size(), 1U);
  EXPECT_EQ(railway.stations()[0].name, "Дом");
}

TEST_F(MapFiles, AFileIsKnownByItsFirstLineAndNotByItsExtension) {
  host.write("/line/map.csv", "BveTs Map 2.02\nStructure.Load('structures.txt'); Structure['a'].Put0();");
  load_file("map.csv");
  EXPECT_EQ(placed("a").size(), 1U);
  EXPECT_EQ(world.title(), "map");
  EXPECT_FALSE(attempt_file("structures.txt"));

  host.write("/line/bare.txt", "Structure['a'].Put0();");
  load_map("include 'bare.txt';");
  EXPECT_TRUE(reported("bare.txt:1: warning", "should be 'BveTs Map"));
  EXPECT_EQ(placed("a").size(), 1U);
}

}  // namespace
}  // namespace wayside::testing
