// The example simulator, run as the manual says.
#include <set>

#include <gmock/gmock.h>

#include <wayside/host.hpp>
#include <wayside/railway.hpp>
#include <wayside/scene.hpp>
#include <wayside/world.hpp>

#include "viewer/child.hpp"

namespace wayside {
namespace {

using ::testing::HasSubstr;
using viewer::Child;
using viewer::program;

constexpr const char* valley = "sdk/samples/railway/Route/valley.csv";
constexpr double nine = 9 * 3600;

/// One line of the log.
struct Moment {
  double time = 0;
  double position = 0;
  double km_per_hour = 0;
  std::string text;
};

class ExampleSimulator : public ::testing::Test {
 protected:
  int run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program("example-simulator"));
    Child simulator(arguments);
    const int status = simulator.wait();
    output = simulator.output();
    errors = simulator.errors();
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line);
      std::array<int, 3> clock{};
      char colon = 0;
      std::string unit;
      Moment moment;
      words >> clock[0] >> colon >> clock[1] >> colon >> clock[2] >> moment.position >> unit >> moment.km_per_hour >>
          unit;
      moment.time = clock[0] * 3600 + clock[1] * 60 + clock[2];
      if (std::getline(words >> std::ws, moment.text)) log.push_back(moment);
    }
    return status;
  }

  /// Drives from a stop at 100 m, which is left at 9:00, through these Track commands.
  int run_track(const std::string& track, const std::string& train = "sdk/samples/railcar") {
    std::ofstream(folder / "line.csv") << "With Track\n0, .Sta First;;9.00\n100, .Stop 0\n" << track;
    return run({folder / "line.csv", train});
  }

  /// The first line of the log that starts so.
  Moment when(const std::string& text) const {
    const auto found = std::ranges::find_if(log, [&](const Moment& each) { return each.text.starts_with(text); });
    if (found == log.end()) throw std::runtime_error("no '" + text + "' in:\n" + output + errors);
    return *found;
  }

  testing::ScratchFolder folder;
  std::string output;
  std::string errors;
  std::vector<Moment> log;
};

TEST_F(ExampleSimulator, DrivesTheRoutesOwnTrainFromStopToStopAndMeetsEveryBlockInSight) {
  ASSERT_EQ(run({valley}), 0) << errors;
  EXPECT_TRUE(output.starts_with("loading: ")) << output;
  EXPECT_NEAR(when("stops at Alderford,").position, 110, 1);
  EXPECT_EQ(when("is ready to leave Alderford").time, nine);
  EXPECT_LE(when("limit 40").km_per_hour, 40);
  EXPECT_GT(when("signal with aspect 2").km_per_hour, 30);
  EXPECT_NEAR(when("stops at Fernhill,").position, 1310, 1);

  std::istringstream last(output.substr(output.rfind('\n', output.size() - 2)));
  std::size_t entered = 0;
  std::size_t left = 0;
  std::size_t held = 0;
  std::string word;
  last >> entered >> word >> word >> left >> word >> held;
  EXPECT_GT(left, 0U);
  EXPECT_EQ(entered, left + held);
  Host host({.user_plugins = false, .configuration = Configuration()});
  const World world = *host.load<World>(valley);
  const Scene scene(*host.traverse(world));
  const Rail rail = world.layer<Railway>()->rail(0);
  std::set<BlockId> in_sight;
  std::vector<BlockId> blocks;
  for (int position = 110; position < 1310; ++position) {
    scene.visible_blocks({rail.at(position).position}, blocks);
    in_sight.insert(blocks.begin(), blocks.end());
  }
  EXPECT_EQ(entered, in_sight.size());
}

TEST_F(ExampleSimulator, PrintsTheSoundsThatWouldPlay) {
  std::ofstream(folder / "next.wav") << "It is never decoded.";
  ASSERT_EQ(run_track("300, .Announce next.wav\n400, .HornBlow 0\n500, .Curve 200\n600, .Curve 0\n"
                      "900, .Sta Last;;T;;R\n1000, .Stop 0"),
            0);
  EXPECT_EQ(when("sound plays: door.close_left").time, nine);
  EXPECT_LT(when("sound starts: motor").position, 101);
  EXPECT_NEAR(when("sound plays: announcement (next.wav)").position, 300, 2);
  EXPECT_NEAR(when("sound plays: horn").position, 400, 2);
  EXPECT_NEAR(when("sound starts: flange").position, 500, 2);
  EXPECT_NEAR(when("sound stops: flange").position, 600, 2);
  EXPECT_NEAR(when("sound stops: run").position, 1000, 1);
  EXPECT_THAT(log.back().text, HasSubstr("door.open_right"));
}

TEST_F(ExampleSimulator, AcceleratesAsTheTrainsFileAndTheHillSay) {
  // 0.5 m/s² at any speed, with no resistances. A hill of 1 in 100 takes 0.098 m/s² of it.
  std::ofstream(folder / "train.dat") << "OPENBVE\n#ACCELERATION\n1.8,1.8,300,400,1\n#PERFORMANCE\n3.6\n0.35\n0\n0\n0\n"
                                         "#HANDLE\n0\n1\n8\n#CAR\n40\n1\n40\n0\n20\n1\n";
  ASSERT_EQ(run_track("0, .Pitch 10\n500, .Limit 0\n3000, .Sta Last;;T, .Stop 0", folder / "train.dat"), 0) << errors;
  EXPECT_NEAR(when("no limit").km_per_hour, std::sqrt(2 * (0.5 - 0.098) * 400) * 3.6, 0.3);
}

TEST_F(ExampleSimulator, KeepsToALimitDownhillUntilItsRearHasLeftIt) {
  ASSERT_EQ(run_track("200, .Pitch -30\n1500, .Limit 25\n2500, .Limit 90\n2530, .HornBlow 0\n2900, .Limit 91\n"
                      "4000, .Sta Last;;T, .Stop 0"),
            0);
  for (const Moment& moment : log) {
    if (moment.position >= 1500 && moment.position < 2532) {
      EXPECT_LE(moment.km_per_hour, 25) << moment.position;
    }
  }
  EXPECT_GT(when("limit 25").km_per_hour, 18);
  EXPECT_GT(when("limit 91").km_per_hour, 50);
  EXPECT_NEAR(when("stops at Last").position, 4000, 1);
}

TEST_F(ExampleSimulator, WaitsAtASignalThatAStationHolds) {
  ASSERT_EQ(run_track("500, .Section 0;2\n900, .Sta Passed;P;9.10;;;1\n1000, .Stop 0\n1010, .Section 0;4\n"
                      "2000, .Sta Last;;T, .Stop 0"),
            0);
  EXPECT_LE(when("signal with aspect 2, limit 55").km_per_hour, 55);
  EXPECT_NEAR(when("sound stops: run").position, 1007.5, 1);
  EXPECT_GT(when("signal with aspect 4").time, nine + 585);
  EXPECT_LT(when("signal with aspect 4").time, nine + 600);
  EXPECT_THAT(output, ::testing::Not(HasSubstr("stops at Passed")));
}

TEST_F(ExampleSimulator, FollowsATrainAheadAndStopsShortOfABuffer) {
  ASSERT_EQ(run_track("500, .Section 0;4\n600, .PreTrain 9.05\n1000, .Section 0;4\n1400, .PreTrain 9.07\n"
                      "1500, .Buffer\n1600, .Sta Beyond;;T, .Stop 0"),
            0);
  // That train leaves the section at 1000 m, halfway between its two times.
  EXPECT_NEAR(when("signal with aspect 4").time, nine + 365, 5);
  EXPECT_NEAR(when("stops at the end of the line").position, 1497.5, 1);
}

TEST_F(ExampleSimulator, GivesUpAtASignalThatNeverClears) {
  EXPECT_EQ(run_track("500, .Section 0\n1000, .Sta Last;;T, .Stop 0"), 1);
  EXPECT_THAT(errors, HasSubstr("the train is stuck"));
  EXPECT_LT(log.back().position, 500);
}

TEST_F(ExampleSimulator, NamesARouteOrATrainThatIsMissing) {
  EXPECT_EQ(run({"nowhere.csv"}), 1);
  EXPECT_THAT(errors, HasSubstr("nowhere.csv"));
  std::ofstream(folder / "line.csv") << "Train.Folder Ghost\n0, Track.Pitch 0";
  EXPECT_EQ(run({folder / "line.csv"}), 1);
  EXPECT_THAT(errors, ::testing::AllOf(HasSubstr("Ghost"), HasSubstr("give one as the second argument")));
}

}  // namespace
}  // namespace wayside
