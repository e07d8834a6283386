// The rarer spellings that openBVE reads, and the mistakes that it forgives.
#include "fixture.hpp"

namespace wayside::testing {
namespace {

using RouteCompatibility = RouteTest;

TEST_F(RouteCompatibility, IndicesMayStandInAWithAndSuffixesMayJoinTheName) {
  host.write("/Railway/Object/sky.png", "");
  host.write("/Railway/Object/head.animated", "");
  const auto meaning = [&](const std::string& head) {
    load(head + "\nWith Track, 0, .Back 2, .Ground 5, .SigF 20, .Pole 0;1;0;25;3, .Sta A, .Stop");
    EXPECT_EQ(problems, "") << head;
    return digest(world);
  };
  const std::string usual = meaning(
      "Signal(20) head.animated, Structure.Ground(0) a.csv, Structure.Ground(1) b.csv, Cycle.Ground(5) 0;1\n"
      "Texture.Background(2) sky.png, Texture.Background(2).X 3, Texture.Background(2).Aspect 1\n"
      "Structure.Pole(1;3) c.csv, Train.Timetable(0).Day sky.png");
  EXPECT_EQ(meaning("With Signal(20), .Load (head.animated), With Structure.Ground, .Load(a.csv)\n"
                    "With (Structure.Ground(1)), .Load b.csv, With Cycle.Ground (5), .Params (0; 1)\n"
                    "With Texture.Background(2), .Load (sky.png), .X(3), .Aspect 1\n"
                    "With Structure.Pole(1;3), .Load c.csv, With Train.Timetable(0), .Day.Load(sky.png)"),
            usual);
  EXPECT_EQ(meaning("With Signal, .Void(20) head.animated, Structure.Ground(a.csv), Structure.Ground(1) b.csv, .\n"
                    "Cycle.Ground(5).Params(0;1), Texture.Back(2) sky.png, Texture.BackX(2) 3\n"
                    "Structure.BackgroundAspect(2) 1, Structure.Pole(1;3) c.csv, Train.TimetableDay(0) sky.png"),
            usual);
}

TEST_F(RouteCompatibility, OldMistakesAreForgivenUnlessTheUserOrTheRouteIsStrict) {
  const std::string track = ".Run(0) 3, .Flange(0).Set(2)\n.Signal 0\n; a remark, and the rest of it";
  const std::string trains = "Train.Interval 50000; 30; -300";
  const auto expect_forgiven = [&] {
    EXPECT_EQ(events(EventKind::run_sound).at(0).index, 3U);
    EXPECT_EQ(events(EventKind::flange_sound).at(0).index, 2U);
    EXPECT_EQ(railway.sections()[1].aspects, (std::vector<std::uint32_t>{0, 4}));
    EXPECT_EQ(railway.service().other_trains, (std::vector<double>{-300, 120}));
    EXPECT_FALSE(reported("line.csv:2:", "") || reported("line.csv:3:", ""));
    EXPECT_TRUE(reported("line.csv:4: warning", "is no command"));
  };
  const auto expect_strict = [&] {
    EXPECT_TRUE(reported("line.csv:2: error", "'.Run' is no command"));
    EXPECT_TRUE(reported("line.csv:3: error", "no signal of type 0"));
    EXPECT_TRUE(reported("line.csv:4: error", "is no command"));
    EXPECT_EQ(railway.service().other_trains, (std::vector<double>{-300, 30, 50000}));
  };
  load_track(track, trains);
  expect_forgiven();
  load_track(track, trains + ", Options.EnableBveTsHacks 0", {{"compatibility", true}});
  expect_forgiven();
  load_track(track, trains, {{"compatibility", false}});
  expect_strict();
  load_track(track, trains + ", Options.EnableBveTsHacks 0");
  expect_strict();
}

TEST_F(RouteCompatibility, ObjectsAndPicturesAreAsStrictAsTheRoute) {
  host.write("/Railway/Object/sign.bmp", "");
  const std::string track = ".FreeObj 0;0, .Marker sign.bmp";
  const auto marker_match = [&] {
    return std::string(railway.markers()[0].image.parameters().text("color_key_match"));
  };
  load_track(track);
  EXPECT_EQ(marker_match(), "nearest");
  load_track(track, "Options.EnableBveTsHacks 1", {{"compatibility", false}});
  EXPECT_EQ(placed("a").at(0).reference.parameters(), (Parameters{{"compatibility", false}}));
  EXPECT_EQ(marker_match(), "exact");
  load_track(track, "Options.EnableBveTsHacks 0");
  EXPECT_EQ(placed("a").at(0).reference.parameters(),
            (Parameters{{"compatibility", false}, {"color_key_match", "nearest"}}));
  load_track(track, "Options.CompatibleTransparencyMode 0, Options.EnableBveTsHacks 0");
  EXPECT_EQ(marker_match(), "exact");
}

TEST_F(RouteCompatibility, ASoundMayLackItsExtension) {
  host.write("/Railway/Sound/bell.wav", "");
  host.write("/Railway/Sound/bell/other.wav", "");
  load_track(".Announce bell, .Doppler BELL;1;0\n.Announce horn");
  ASSERT_EQ(railway.sounds().size(), 2U);
  for (const TrackSound& each : railway.sounds()) EXPECT_EQ(each.sound.source(), "/Railway/Sound/bell.wav");
  EXPECT_TRUE(reported("line.csv:3: error", "'horn' does not exist"));
}

TEST_F(RouteCompatibility, FilesAreFoundWhereWellKnownAddOnsPutThem) {
  add_objects({"BrSigs/post"});
  host.write("/Train/Local/train.dat", "");
  const std::string names = R"(.FreeObj(9) NWM\BrSigs\post.csv, Train.Folder ..\..\..\BVE\Train\Local)";
  load_track(".FreeObj 0;9", names);
  EXPECT_EQ(positions("post"), Positions{0});
  EXPECT_EQ(railway.service().train, "/Train/Local");
  load_track(".FreeObj 0;9", names, {{"compatibility", false}});
  EXPECT_EQ(positions("post"), Positions{});
}

TEST_F(RouteCompatibility, EveryKindOfLineEndInADescriptionEndsALine) {
  load_track("", "Route.Comment a$Chr(12)b$Chr(13)$Chr(10)c$Chr(13)d$Chr(133)e$Chr(8232)f$Chr(8233)g");
  EXPECT_EQ(railway.service().description, "a\nb\nc\nd\ne\nf\ng");
  EXPECT_EQ(world.title(), "a");
}

TEST_F(RouteCompatibility, AMissingParenthesisOrCommaOrAZeroByteLosesLittle) {
  load(std::string("With Structure, .FreeObj(0).Load(a.csv, .FreeObj(1).Load(b.csv)\nWith Track, 10, .Free") + '\0' +
       "Obj 0;0, .FreeObj 0;1, .Section 0;4.Limit 80;1");
  EXPECT_EQ(positions("a"), Positions{10});
  EXPECT_EQ(positions("b"), Positions{10});
  EXPECT_EQ(railway.sections()[1].aspects, (std::vector<std::uint32_t>{0, 4}));
}

TEST_F(RouteCompatibility, BadIndicesAndAmountsFallBack) {
  load_track(".Form 0;0;1;0, .Wall -1;L;-1, .Adhesion -5, .Tr 0;-1\n25, .WallEnd 0",
             ".FormL(0) a.csv, .RoofL(0) b.csv, .WallL(0) c.csv");
  EXPECT_TRUE(reported("line.csv:1: error", "declared as roof 1"));
  EXPECT_EQ(positions("b"), Positions{0});
  EXPECT_EQ(positions("c"), Positions{0});
  EXPECT_EQ(events(EventKind::adhesion).at(0).value, 1);
  EXPECT_EQ(railway.beacons().size(), 1U);
}

TEST_F(RouteCompatibility, DefaultsAreThoseOfOpenBve) {
  host.write("/Railway/Object/sky.png", "");
  load_track(".Fog 10;200, .PLimit 0, .TextMarker Go;0",
             "Options.UnitOfLength 1000;2, Route.StartTime 9, Route.StartTime 10, Texture.Background(4) sky.png");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.fog_at(0).end, 200) << "fog is in metres whatever the unit";
  EXPECT_EQ(railway.beacons()[0].data, INT32_MAX);
  EXPECT_EQ(events(EventKind::marker_end).at(0).position, 0.01);
  EXPECT_EQ(railway.service().start_time, 9 * 3600);
  EXPECT_TRUE(railway.background_at(0));
}

}  // namespace
}  // namespace wayside::testing
