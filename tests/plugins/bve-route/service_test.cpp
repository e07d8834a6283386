// What a route offers a simulator's menu: its train and its loading screen.
#include "fixture.hpp"

namespace wayside::testing {
namespace {

class RouteService : public RouteTest {
 protected:
  std::string train(Parameters parameters = {}) {
    load("Train.Folder railcar\n0, Track.Pitch 0", std::move(parameters));
    return railway.service().train;
  }
};

TEST_F(RouteService, TheTrainIsFoundBesideRailwayAndThenInTheEmbeddersFolders) {
  const Parameters folders{{"train_folders", Texts{"/one", "/two"}}};
  host.write("/one/Other/train.dat", "");
  host.write("/two/Other/train.dat", "");
  EXPECT_EQ(train(folders), "railcar");
  host.write("/two/RailCar/train.dat", "");
  EXPECT_EQ(train(folders), "/two/RailCar");
  EXPECT_EQ(train(), "railcar");
  host.write("/one/Railcar/train.dat", "");
  EXPECT_EQ(train(folders), "/one/Railcar");
  host.write("/train/Railcar/train.dat", "");
  EXPECT_EQ(train(folders), "/train/Railcar");
  EXPECT_EQ(problems, "");
}

TEST_F(RouteService, AFolderOfTrainsThatIsMissingGetsAWarning) {
  train({{"train_folders", "/nowhere"}});
  EXPECT_TRUE(reported("warning", "train_folders: cannot use '/nowhere'"));
}

TEST_F(RouteService, APackageMayKeepItsTrainsBesideItsRoutes) {
  TestHost alone;  // With no Railway folder above the package.
  alone.write("/package/Object/a.csv", plate);
  alone.write("/package/Train/Railcar/train.dat", "");
  alone.write("/package/Route/line.csv", "Train.Folder Railcar\n0, Track.Pitch 0");
  EXPECT_EQ(alone.describe({.source = "/package/Route/line.csv"})->text("train"), "/package/Train/Railcar");
}

TEST_F(RouteService, DescribeGivesTheLoadingScreen) {
  host.write("/Railway/Route/Art/Wait.png", "");
  load("Route.LoadingScreen art\\wait.png");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(host.describe({.source = std::string(path)})->text("loading_screen"), "/Railway/Route/Art/Wait.png");
  load("Route.LoadingScreen gone.png");
  EXPECT_TRUE(reported("line.csv:1: warning", "'gone.png' does not exist"));
  EXPECT_EQ(host.describe({.source = std::string(path)})->text("loading_screen"), "");
}

}  // namespace
}  // namespace wayside::testing
