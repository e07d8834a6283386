#include <wayside/plugin.hpp>
#include <wayside/train.hpp>

#include "support/bve_objects.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

constexpr const char* two_cars = "BVE2000000\n#CAR\n40\n1\n30\n1\n20\n1\n";

class BveTrain : public ::testing::Test {
 protected:
  Consist load(const std::string& train_dat, const std::string& extensions = {}) {
    host.write("/t/Train.DAT", train_dat);
    host.write("/t/Extensions.cfg", extensions);
    const auto consist = host.load<Consist>({.source = "/t", .parameters = parameters});
    said = messages(consist);
    problems = problem_lines(consist);
    return consist ? *consist : Consist();
  }
  std::string layout(int motors, int trailers, int front_is_motor) {
    std::string cars;
    for (const Car& car : load("#CAR\n1\n" + std::to_string(motors) + "\n1\n" + std::to_string(trailers) + "\n20\n" +
                               std::to_string(front_is_motor))
                              .cars()) {
      cars += car.motor() ? 'M' : 't';
    }
    return cars;
  }

  void be_strict() { parameters.set("compatibility", false); }

  TestHost host;
  Parameters parameters;
  std::string said;
  std::string problems;
};

TEST_F(BveTrain, MotorCarsAreSpreadAlongTheTrain) {
  EXPECT_EQ(layout(1, 2, 1), "Mtt");
  EXPECT_EQ(layout(1, 2, 0), "ttM");
  EXPECT_EQ(layout(2, 2, 1), "MttM");
  EXPECT_EQ(layout(2, 1, 0), "tMM");
  EXPECT_EQ(layout(2, 5, 0), "ttMtMtt");
  EXPECT_EQ(layout(4, 4, 1), "MttMtMtM");
  EXPECT_EQ(layout(3, 3, 0), "tMtMtM");
  EXPECT_EQ(layout(3, 0, 1), "MMM");
  EXPECT_EQ(layout(0, 2, 1), "Mtt");
  EXPECT_EQ(problems, "W3 ");
  be_strict();
  EXPECT_EQ(layout(0, 2, 1), "tt");
}

TEST_F(BveTrain, ABlankLineUsesUpAPlaceAndSectionsComeInAnyOrder) {
  const Consist train = load("#cockpit\r500\r2000\r-1000\r1\r#Car ; c\r40 t\r1\r30\r1\r\r1\r3\r#BRAKE\r2");
  EXPECT_EQ(said, "");
  const CarData car = train.cars().at(1).data();
  EXPECT_EQ(std::tuple(car.length, car.width, car.height, car.mass), std::tuple(20, 3, 3.6, 30'000));
  EXPECT_DOUBLE_EQ(car.exposed_area, 0.65 * 3 * 3.6);
  EXPECT_EQ(car.axles, (Axles{-8, 8}));
  EXPECT_EQ(train.driver_car(), 1U);
  EXPECT_TRUE(is_near(train.driver_eye(), {0.5, 2, -9}));
}

TEST_F(BveTrain, TheEyeIsMeasuredFromTheLengthInTrainDat) {
  const Consist train = load(std::string(two_cars) + "#CAB\n0\n2500\n-1000", "[Car0]\nLength = 24");
  EXPECT_TRUE(is_near(train.driver_eye(), {0, 2.5, -9}));
}

TEST_F(BveTrain, OneWeightlessTrailerOfAnOldTrainIsNoCar) {
  const std::string cars = "\n#CAR\n40\n1\n0\n1";
  EXPECT_EQ(load("\nbve1220000" + cars).car_count(), 1U);
  EXPECT_EQ(said, "");
  EXPECT_EQ(load("BVE2000000\n#CAR\n40\n1\n0\n2").car_count(), 3U);
  EXPECT_EQ(load("OPENBVE" + cars).cars().at(1).mass(), 1);
  EXPECT_EQ(problems, "E5 ");
  be_strict();
  EXPECT_EQ(load("BVE2000000" + cars).car_count(), 2U);
}

TEST_F(BveTrain, ARepeatedSectionReplacesOnlyTheValuesThatItGives) {
  const Consist train = load(std::string(two_cars) + "#CAR\n50\n\n#CAR");
  EXPECT_EQ(said, "");
  EXPECT_EQ(std::pair(train.cars().at(0).mass(), train.cars().at(1).mass()), std::pair(50'000.0, 30'000.0));
}

TEST_F(BveTrain, TheLastCarMayHaveACoupler) {
  EXPECT_EQ(load(two_cars, "[Coupler1]\nDistances = 1, 2").couplers().at(0).max_gap, 0.33);
  EXPECT_EQ(said, "");
  load(two_cars, "[Coupler2]");
  EXPECT_EQ(problems, "E1 ");
}

TEST_F(BveTrain, ExtensionsHaveLooseNumbersAndSpacesInTheirKeys) {
  const Consist train = load(two_cars,
                             "[Car 0]\nLength = 18.5m\nAxles = -6 m, 7, 0\nLoading Sway = 1\nReversed = no\n"
                             "[Coupler0]\nDistances = , 0.5");
  EXPECT_EQ(problems, "W3 W5 W7 ");
  const CarData car = train.cars().at(0).data();
  EXPECT_EQ(std::tuple(car.length, car.axles, car.sways_on_loading, car.reversed),
            std::tuple(18.5, Axles{-6, 7}, true, false));
  EXPECT_EQ(std::pair(train.couplers().at(0).min_gap, train.couplers().at(0).max_gap), std::pair(0.0, 0.5));
}

TEST_F(BveTrain, ATrainAiOrASignatureAloneIsATrain) {
  host.write("/u/train.ai", two_cars);
  EXPECT_EQ(host.load<Consist>("/u/train.ai")->car_count(), 2U);
  EXPECT_EQ(load("OPENBVE1530\n#BRAKE\n1").car_count(), 1U);
}

TEST_F(BveTrain, TraversingGivesOneAssembledTrain) {
  for (const char* name : {"/body.csv", "/t/bogie.csv", "/t/link.csv"}) host.write(name, "CreateMeshBuilder\nCube,1");
  const Consist train = load(two_cars,
                             "[Exterior]\n0 = ..\\body.csv\n[Coupler0]\nDistances = 1, 3\nObject = link.csv\n"
                             "[Car1]\nObject = ../body.csv\nLength = 10\nAxles = -4, 3\nReversed = True\n"
                             "[Bogie2]\nObject = bogie.csv\nAxles = -1, 2\nReversed = True");
  EXPECT_EQ(said, "");
  EXPECT_EQ(train.cars().at(1).data().axles, (Axles{-3, 4}));
  EXPECT_EQ(train.cars().at(1).data().front_bogie.axles, (Axles{-2, 1}));
  std::map<double, std::pair<std::string, double>> along;
  const Placements shown = host.traverse(train)->placements();
  for (std::size_t i = 0; i < shown.size(); ++i) {
    along[shown.transform(i).origin.z] = {std::string(file_name(shown[i].reference.source())), shown.transform(i).z.z};
  }
  EXPECT_EQ(along, (decltype(along){
                       {10, {"body.csv", 1}}, {21, {"link.csv", 1}}, {23, {"bogie.csv", -1}}, {27, {"body.csv", -1}}}));
}

TEST_F(BveTrain, ACarWithNoExteriorGetsAStandInOfItsSize) {
  const Placements shown = host.traverse(load(two_cars, "[Car0]\nObject = gone.csv"))->placements();
  EXPECT_EQ(said, "/t/Extensions.cfg:2: error: the object 'gone.csv' is not found; it is left out\n");
  ASSERT_EQ(shown.size(), 2U);
  EXPECT_EQ(shown.role(0), Role::stock);
  const Object body(shown[0].reference.wrapped());
  EXPECT_TRUE(is_near(body.mesh().bounds().size(), {2.6, 3.6, 20}));
  EXPECT_GT(sides_of(body).volume, 0.75 * 2.6 * 3.6 * 20);
}

TEST_F(BveTrain, EachBadLineIsReportedOnceAndTheLoadGoesOn) {
  be_strict();
  EXPECT_EQ(load("BVE9\n#CAR\nheavy\n2\n0\n0\n-5\n#CAB\n0\n0\n0\n7").car_count(), 2U);
  EXPECT_EQ(problems, "W1 E3 E7 E12 ");
  load(two_cars,
       "[Car2]\n[Car0]\nLength = 5m\nAxles = 2, 1\nReversed = maybe\nColour = red\n[Coupler1]\n[Exterior]\nx");
  EXPECT_EQ(problems, "E1 E3 E4 E5 E6 E7 E9 ");
}

TEST_F(BveTrain, ATrainOfNoCarsOrAMillionFailsAtItsLine) {
  be_strict();
  EXPECT_FALSE(load("#CAR\n1\n0\n1\n0"));
  EXPECT_TRUE(mentions(said, "/t/Train.DAT:1: error: the train has no cars"));
  EXPECT_FALSE(load("#CAR\n1\n1000000"));
  EXPECT_TRUE(mentions(said, "/t/Train.DAT:3: error: the train has 1000000 cars"));
}

TEST_F(BveTrain, ASpreadsheetsCommasAndQuotesMeanNothing) {
  const std::string clean = digest(load(two_cars, "[Car1]\nLength = 10"));
  EXPECT_EQ(digest(load("BVE2000000,,\n\"#CAR\",\n40,,\n\"1\",\"\"\n30\n1\n,,\n1,", "[Car1],\nLength = 10,")), clean);
  EXPECT_EQ(said, "");
}

TEST_F(BveTrain, ADecimalCommaIsNamedAsTheCause) {
  load("#CAR\n40,5\n1", "[Car0]\nLength = 19,5");
  EXPECT_TRUE(mentions(said, "Train.DAT:2: warning: the mass of a motor car: '40,5' is read only up to its comma"));
  EXPECT_TRUE(mentions(said, "the rest are ignored. Decimals need a point"));
  be_strict();
  load(two_cars, "[Car0]\nLength = 19,5");
  EXPECT_TRUE(mentions(said, "line skipped. Decimals need a point"));
}

TEST_F(BveTrain, ACarReportsOnlyItsOwnFaults) {
  load(two_cars, "[Car0]\nLength = x\n[Bogie3]\nAxles = x\n[Exterior]\n0 = gone.csv");
  EXPECT_EQ(problem_lines(host.load<Car>({.source = "/t", .parameters = {{"car", 1}}})), "E4 ");
}

TEST_F(BveTrain, ManyCarsWithHugeFilesFailBeforeAnyIsLoaded) {
  EXPECT_FALSE(load("#CAR\n1\n1000", ";" + std::string(200'000, '-')));
  EXPECT_TRUE(mentions(said, "1000 cars times 200012 bytes"));
}

TEST_F(BveTrain, AFolderOrItsFileLoadsWithoutNamingTheKind) {
  load(two_cars);
  EXPECT_EQ(host.load("/t")->type(), "consist");
  EXPECT_EQ(host.load("/t/train.dat")->type(), "consist");
  EXPECT_EQ(host.load<Car>({.source = "/t", .parameters = {{"car", 1}}})->mass(), 30'000);
  EXPECT_TRUE(mentions(messages(host.load<Car>({.source = "/t", .parameters = {{"car", 2}}})), "there is no car 2"));
  host.write("/samples/train.dat", "1 2 3");
  EXPECT_FALSE(host.probe({.source = "/samples"}));
}

TEST_F(BveTrain, AConsistNeedsACouplerBetweenEachTwoCars) {
  const auto cars = load(two_cars).cars();
  EXPECT_TRUE(mentions(make_consist(host, {cars}).error().message, "one coupler fewer than cars"));
  EXPECT_TRUE(mentions(make_car(host, {}).error().message, "'length' must be above 0"));
}

class LongerCars final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    CarData car = host.load_next<Car>(request)->data();
    car.length += static_cast<double>(request.parameters.integer("car") + 1);
    return make_car(host, car);
  }
};

TEST(BveTrainOverride, AnotherCarLoaderTakesOverInsideTheConsist) {
  TestHost host({.linked_plugins = {{R"(format = 1
                                        id = "longer-cars"
                                        version = "1.0.0"
                                        description = "Stretches cars"
                                        [[loader]]
                                        kind = "car"
                                        priority = 300
                                        explicit_only = true
                                        override = true)",
                                     plugin_entry<LongerCars>}}});
  host.write("/t/train.dat", two_cars);
  const Consist train = *host.load<Consist>("/t");
  EXPECT_EQ(train.cars().at(1).length(), 22);
  EXPECT_DOUBLE_EQ(train.placements().transform(1).origin.z, 21 + 0.3 + 11);
}

TEST(BveTrainSample, TheRailcarHasTwoBodiesFourBogiesAndAGangway) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  const auto train = host.load("sdk/samples/railcar");
  ASSERT_EQ(messages(train), "");
  const auto shown = host.traverse(*train);
  EXPECT_EQ(messages(shown), "");
  EXPECT_EQ(shown->placements().size(), 7U);
}

using BveTrainCorpus = CorpusTest;

TEST_F(BveTrainCorpus, EveryCarIsAsOpenBveReadsIt) {
  Host host({.user_plugins = false, .configuration = Configuration()});
  for (const Row& row : table("bve/expected/trains.tsv")) {
    SCOPED_TRACE(row.at("path") + " car " + row.at("car"));
    const auto train = host.load<Consist>(corpus("bve/" + row.at("path")));
    ASSERT_EQ(messages(train), "");
    const std::size_t number = std::stoul(row.at("car"));
    const CarData car = train->cars().at(number).data();
    std::map<std::string, double> got{{"length", car.length},        {"width", car.width},
                                      {"height", car.height},        {"empty_mass_kg", car.mass},
                                      {"motor", car.motor ? 1 : 0},  {"driver", train->driver_car() == number ? 1 : 0},
                                      {"rear_axle", car.axles.rear}, {"front_axle", car.axles.front}};
    if (!row.at("gap_min").empty()) {
      got["gap_min"] = train->couplers().at(number).min_gap;
      got["gap_max"] = train->couplers().at(number).max_gap;
    }
    for (const auto& [column, value] : got) EXPECT_NEAR(value, std::stod(row.at(column)), 1e-6) << column;
    EXPECT_EQ(file_name(car.exterior.source()), file_name(row.at("object")));
  }
}

}  // namespace
}  // namespace wayside::testing
