// From files to commands: folders, expressions, directives, units, and what happens to faults.
#include <set>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

using RouteSyntax = RouteTest;

TEST_F(RouteSyntax, EverySpellingOfACommandMeansTheSame) {
  load(
      "Structure.FreeObj(0).Load(a.csv)\nstructure.freeobj (1) b.csv ; a remark\nWith Structure, .FreeObj(2).Load c\n"
      "10, Track.FreeObj 0;0, TRACK.FREEOBJ(0; 1)\nwith track\n.FreeObj (0;2)\n");
  EXPECT_EQ(problems, "");
  for (const char* name : {"a", "b", "c"}) EXPECT_EQ(positions(name), Positions{10}) << name;
}

TEST_F(RouteSyntax, CommandsRunInTrackOrderAndAfterAllDeclarations) {
  load("With Track\n100, .FreeObj 0;7\n50, .FreeObj 0;7\n300\n75, Structure.FreeObj(7) a.csv");
  EXPECT_EQ(positions("a"), (Positions{50, 100}));
  EXPECT_EQ(railway.start(), 50);
  EXPECT_EQ(railway.end(), 125) << "a position with no command after it is ignored";
}

TEST_F(RouteSyntax, ACommentEndsAtTheNextCommaOutsideParentheses) {
  load_track("; one, 10, .FreeObj 0;0, ; two (x, .FreeObj 0;1), ; 3) three, .FreeObj 0;2");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(positions("a"), Positions{10});
  EXPECT_EQ(positions("b"), Positions{});
  EXPECT_EQ(positions("c"), Positions{10});
}

TEST_F(RouteSyntax, ARemarkWithoutACommaIsAnArgumentAndGetsAWarning) {
  load_track("50, .FreeObj 0;0;- 4m;0;0 ;30 tonnes");
  EXPECT_TRUE(near(placed("a").at(0).transform.origin, bve(-4, 0, 50)));
  EXPECT_TRUE(near(-placed("a").at(0).transform.z, bve(0, 0.5, std::sqrt(0.75))));
  EXPECT_TRUE(reported("line.csv:2: warning", "'30 tonnes'"));
}

TEST_F(RouteSyntax, ParenthesesMayBePartOfANameOrLeftOpen) {
  add_objects({"(old) hut"});
  load_track("5, .FreeObj(0;9", ".FreeObj(9) (old) hut.csv");
  EXPECT_EQ(positions("(old) hut"), Positions{5});
  EXPECT_TRUE(reported("line.csv:2: warning", "closing parenthesis"));
}

TEST_F(RouteSyntax, UnitsApplyToPositionsLengthsAndSpeeds) {
  load_track("1:20, .FreeObj 0;0;2, .Limit 10\n30, .FreeObj 0;1",
             "Options.UnitOfLength 1000; 0.5, Options.UnitOfSpeed 3.6, Options.BlockLength 20");
  EXPECT_EQ(railway.block_length(), 10);
  EXPECT_TRUE(near(placed("a").at(0).transform.origin, bve(1, 0, 1010)));
  EXPECT_EQ(positions("b"), Positions{15});
  EXPECT_DOUBLE_EQ(events(EventKind::speed_limit).at(0).value, 10);
}

TEST_F(RouteSyntax, FaultsAreReportedAtTheirLinesAndTheRestLoads) {
  load_track(
      ".Bogus 1\n.FreeObj 0;8\n-5\nwords\n.Curve wide\n.FreeObj 0;0;1e300\nStructure.Rail(-1) a.csv\n.FreeObj 4;1",
      ".FreeObj(8) gone.csv");
  EXPECT_TRUE(reported("line.csv:1: error", "'gone.csv' does not exist"));
  EXPECT_TRUE(reported("line.csv:2: error", "'.Bogus' is no command"));
  EXPECT_TRUE(reported("line.csv:3: error", "Structure.FreeObj(8) is not declared"));
  EXPECT_TRUE(reported("line.csv:4: error", "negative"));
  EXPECT_TRUE(reported("line.csv:5: warning", "'words' is no command"));
  EXPECT_TRUE(reported("line.csv:6: error", "'wide', is no number"));
  EXPECT_TRUE(reported("line.csv:7: error", "too large"));
  EXPECT_TRUE(reported("line.csv:8: error", "index of 0 or more"));
  EXPECT_TRUE(reported("line.csv:9: warning", "rail 4 does not run"));
  EXPECT_EQ(world.placements().size(), 1U);
}

TEST_F(RouteSyntax, EveryCommandSurvivesAnyArguments) {
  std::string track;
  for (const std::string name :
       {"Curve",    "Pitch",      "Turn",       "Height",   "Ground", "Rail",     "RailEnd",  "RailType",    "FreeObj",
        "Wall",     "Dike",       "Pole",       "Form",     "Crack",  "Sta",      "Station",  "Stop",        "Section",
        "SigF",     "Signal",     "Relay",      "Beacon",   "Tr",     "Pattern",  "Limit",    "RailLimit",   "Back",
        "Fog",      "Announce",   "Doppler",    "Marker",   "POI",    "PreTrain", "HornBlow", "Destination", "Switch",
        "Adhesion", "Brightness", "TextMarker", "SectionS", "PLimit"}) {
    for (const std::string value : {"", "x", "0", "3", "-1", "2147483647", "-2147483647", "1e-320", "1e308", "J:9"}) {
      track += std::to_string(track.size() / 100) + ", ." + name + " ";
      for (int i = 0; i < 12; ++i) track += value + ";";
      track += "\n";
    }
  }
  const auto outcome = attempt("Structure.FreeObj(3) a.csv, Options.ObjectVisibility 1, With Track\n" + track);
  EXPECT_TRUE(outcome) << to_string(outcome.error());
}

TEST_F(RouteSyntax, ACommandAtAnAbsurdDistanceIsSkipped) {
  load_track("100, .FreeObj 0;0\n999999999, .FreeObj 0;1\n1e300, .FreeObj 0;1");
  EXPECT_TRUE(reported("line.csv:3: error", "blocks from the route's start"));
  EXPECT_TRUE(reported("line.csv:4: error", "beyond 10 million km"));
  EXPECT_EQ(world.placements().size(), 1U);
  EXPECT_EQ(railway.end(), 125);
}

TEST_F(RouteSyntax, OtherEncodingsAndLineEndsReadAlike) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("With Track\r0,.Sta A\xE9\r.Stop")) utf16 += std::string{c, '\0'};
  load(utf16);
  EXPECT_EQ(railway.stations()[0].name, "Aé");
  load("With Track\r\n0,.Sta \x95\x5C,.Stop", {{"encoding", "cp932"}});
  EXPECT_EQ(railway.stations()[0].name, "表");
}

TEST_F(RouteSyntax, RarerSpellingsMeanTheSameAsTheUsualOnes) {
  host.write("/Railway/Object/sky.png", "");
  const auto meaning = [&](const std::string& head) {
    load(head + "\nWith Track, 0, .FreeObj 0;0, .Section 4;0");
    EXPECT_EQ(problems, "") << head;
    return digest(world);
  };
  const std::string usual = meaning(
      "Structure.FreeObj(0) a.csv, Texture.Background(0) sky.png, Texture.Background(0).X 3, "
      "Options.SectionBehavior 1");
  EXPECT_EQ(meaning("Structure. FreeObj() a.csv, Texture.Background sky.png, Structure.Back(0).X 3, "
                    "Options.SectionBehaviour 1"),
            usual);
  EXPECT_EQ(meaning("Structure.Object(0) a.csv, Structure.Background(0) sky.png, Texture.Back(0).X 3, "
                    "Options.SectionBehavior 1, Route.Briefing b.txt, Options.ReverseDirection 0"),
            usual);
}

TEST_F(RouteSyntax, QuotesFromASpreadsheetAreTakenOff) {
  load("Structure.FreeObj(0) a.csv\nWith Track\n10,.Sta The \"Halt\",.Stop,.FreeObj 0;0");
  const std::string clean = digest(world);
  load(R"csv("Structure.FreeObj(0) a.csv",""
"With Track","; a (remark",
"10",".Sta The ""Halt""", ".Stop, .FreeObj 0;0")csv");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(digest(world), clean);
}

TEST_F(RouteSyntax, DecimalCommasAndOtherSeparatorsAreNamedAsTheCause) {
  load_track(
      "100, .Pitch 2,5\n.FreeObj(0;0;3,5)\n.FreeObj 0;0;3,5;0\n200;.Curve 500\n300\t.Curve 0\n400,.Pitch 1,425,.Pitch "
      "0");
  EXPECT_TRUE(reported("line.csv:2: warning", "'5' after '.Pitch 2' is read as a track position. Decimals need"));
  EXPECT_TRUE(reported("line.csv:3: warning", "'3,5', is read only up to its comma"));
  EXPECT_TRUE(reported("line.csv:4: error", "decimals need a point"));
  EXPECT_TRUE(reported("line.csv:5: error", "not semicolons or tabs"));
  EXPECT_TRUE(reported("line.csv:6: error", "not semicolons or tabs"));
  EXPECT_FALSE(reported("line.csv:7:", ""));
}

TEST_F(RouteSyntax, ALongSilenceGetsAWarning) {
  load_track("2500, .Pitch 1\n250000, .Pitch 0");
  EXPECT_TRUE(reported("line.csv:3: warning", "more than 100 km past"));
}

TEST_F(RouteSyntax, ObjectsGetOnlyTheHintsThatAreSet) {
  load_track(".FreeObj 0;0");
  EXPECT_TRUE(placed("a").at(0).reference.parameters().empty());
  load_track(".FreeObj 0;0", "Options.CompatibleTransparencyMode 1", {{"encoding", "cp1252"}});
  EXPECT_EQ(placed("a").at(0).reference.parameters(), (Parameters{{"color_key_match", "nearest"}}));
  EXPECT_EQ(placed("a").at(0).reference.child("inherited").text("encoding"), "cp1252");
  load_track(".FreeObj 0;0", "Options.CompatibleTransparencyMode 1", {{"color_key_match", "exact"}});
  EXPECT_EQ(placed("a").at(0).reference.parameters().text("color_key_match"), "exact");
}

TEST(RouteFolders, TheBaseIsFoundWithoutARailwayFolder) {
  for (const auto& [route, object] :
       {std::pair{"/pack/route/deep/x.csv", "/pack/OBJECT/Hut.b3d"}, std::pair{"/loose/x.csv", "/loose/Hut.b3d"}}) {
    TestHost host;
    host.write(route, "Structure.FreeObj(0) hut, Track.FreeObj 0;0");
    host.write(object, "[MeshBuilder]");
    EXPECT_EQ(host.load<World>(route)->placements()[0].reference.source(), object);
  }
}

TEST_F(RouteSyntax, AnObjectIsNotTakenForARoute) {
  EXPECT_FALSE(host.load<World>("/Railway/Object/a.csv"));
  host.write(path, "With Track\n0, .Curve 500");
  EXPECT_EQ(host.load(path).plugin(), "bve-route");
}

TEST_F(RouteSyntax, DescribeGivesFactsWithoutLookingForObjects) {
  host.write(path,
             "Route.Comment North line$Chr(13)$Chr(10)By day, Train.Folder Local, Structure.Rail(0) gone.csv\n"
             "With Track, 100, .Sta A, 1100, .Station B");
  const auto facts = host.describe({.source = std::string(path)});
  EXPECT_EQ(messages(facts), "");
  EXPECT_EQ(facts->text("title"), "North line");
  EXPECT_EQ(facts->text("description"), "North line\nBy day");
  EXPECT_EQ(facts->text("train"), "Local");
  EXPECT_EQ(facts->number("length"), 1000);
  EXPECT_EQ(facts->integer("stations"), 2);
}

TEST_F(RouteSyntax, ALongLoadReportsProgressAndCanBeCancelled) {
  host.write(path, "With Track, 0, .Pitch 1, 500000, .Pitch 0");
  std::stop_source stop;
  const auto stop_on_the_track = [&](double /*fraction*/, std::string_view stage) {
    if (stage == "track") stop.request_stop();
  };
  EXPECT_EQ(host.load({.source = std::string(path)}, {stop.get_token(), stop_on_the_track}).status(),
            Status::cancelled);
}

TEST_F(RouteSyntax, ProgressNeverFallsAndEndsAtOne) {
  for (const std::string visibility : {"0", "1"}) {
    host.write(path, "Options.ObjectVisibility " + visibility +
                         ", Structure.Rail(0) a.csv, Structure.Ground(0) b.csv, 0, Track.Pitch, 20000, Track.Pitch");
    std::vector<double> seen;
    const auto note = [&](double fraction, std::string_view /*stage*/) { seen.push_back(fraction); };
    ASSERT_TRUE(host.load({.source = std::string(path)}, {{}, note}));
    ASSERT_FALSE(seen.empty());
    EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end())) << ::testing::PrintToString(seen);
    EXPECT_TRUE(std::any_of(seen.begin(), seen.end(), [](double each) { return each > 0.5 && each < 1; }));
    EXPECT_EQ(seen.back(), 1);
  }
}

TEST(RouteLimits, TooManyPlacementsFailAndNameTheLimit) {
  TestHost host({.configuration = Configuration{.limits = {.placements = 1000}}});
  host.write("a.csv", "");
  host.write("line.csv", "Structure.Rail(0) a.csv, Structure.Ground(0) a.csv, 0, Track.Pitch, 15000, Track.Pitch");
  const auto world = host.load<World>("line.csv");
  EXPECT_EQ(world.status(), Status::over_limit);
  EXPECT_NE(messages(world).find("limits.placements"), std::string::npos);
}

TEST_F(RouteSyntax, ALineTooLongForItsRailsIsRefusedBeforeItIsLaid) {
  std::string text = "With Track, 0";
  for (int rail = 1; rail < 50; ++rail) text += ", .Rail " + std::to_string(rail);
  for (int position = 25'000; position <= 9'000'000; position += 25'000)
    text += "\n" + std::to_string(position) + ", .Pitch";
  // 50 rails in each of 360,000 blocks: the whole count, and not the first that is over.
  EXPECT_NE(messages(attempt(text)).find("line.csv:361: error: 18000000 pieces of rail"), std::string::npos);
}

TEST(RouteLimits, RailsThatEndSoonDoNotCountForTheWholeLine) {
  TestHost host({.configuration = Configuration{.limits = {.placements = 1000}}});
  host.write("line.csv", "With Track, 0, .Rail 1, .Rail 2, 25, .Pitch, 50, .RailEnd 1, .RailEnd 2, 20000, .Pitch");
  EXPECT_EQ(messages(host.load<World>("line.csv")), "");
}

TEST(RouteLimits, StretchedCopiesShareTheLimitOnVertices) {
  TestHost host({.configuration = Configuration{.limits = {.vertices = 20}}});
  host.write("a.csv", "CreateMeshBuilder\nCube,1");
  host.write("line.csv",
             "Structure.CrackL(0) a.csv, Structure.CrackR(0) a.csv, With Track\n0, .Rail 1;4, .Crack 0;1\n"
             "25, .Rail 1;5, .Crack 0;1\n50, .Rail 1;6, .Crack 0;1");
  EXPECT_NE(messages(host.load<World>("line.csv")).find("line.csv:4: error: 24 vertices of stretched"),
            std::string::npos);
}

using RouteDirectives = RouteTest;

TEST_F(RouteDirectives, NestedIncludesStartFromTheMainFileAndAddTheirOffsets) {
  host.write("/Railway/Route/parts/one.txt", "10, .FreeObj 0;0\n$Include(Parts\\TWO.txt:200)");
  host.write("/Railway/Route/parts/two.txt", "\n5, .FreeObj 0;1, .Bogus");
  load_track("$Include(parts/one.txt:1000)\n20, .FreeObj 0;2\n$Include(gone.txt)");
  EXPECT_EQ(positions("a"), Positions{1010});
  EXPECT_EQ(positions("b"), Positions{1205});
  EXPECT_EQ(positions("c"), Positions{20});
  EXPECT_TRUE(reported("parts/two.txt:2: error", "Bogus"));
  EXPECT_TRUE(reported("line.csv:4: error", "'gone.txt' does not exist"));
}

TEST_F(RouteDirectives, AnIncludeLoopIsCutWhereItCloses) {
  host.write("/Railway/Route/one.txt", ".FreeObj 0;0\n$Include(two.txt)");
  host.write("/Railway/Route/two.txt", "\n\n$Include(ONE.TXT), $Include(line.csv)");
  load_track("$Include(one.txt)");
  EXPECT_TRUE(reported("two.txt:3: error", "'ONE.TXT' includes itself"));
  EXPECT_TRUE(reported("two.txt:3: error", "'line.csv' includes itself"));
  EXPECT_EQ(placed("a").size(), 1U);
}

TEST(RouteLimits, TextThatMultipliesFailsWithItsPlace) {
  TestHost host({.configuration = Configuration{.limits = {.file_bytes = 1 << 22}}});
  std::string doubling = "Track.Pitch, $Sub(0) = xx\n";
  for (int i = 0; i < 50; ++i) {
    const std::string next = "$Include(" + std::to_string(i + 1) + ".csv)\n";
    host.write(std::to_string(i) + ".csv", next + next);
    doubling += "$Sub(0) = $Sub(0)$Sub(0)\n";
  }
  host.write("50.csv", "");
  host.write("doubling.csv", doubling);
  for (const char* route : {"0.csv", "doubling.csv"}) {
    const auto world = host.load<World>(route);
    ASSERT_EQ(world.status(), Status::over_limit) << route;
    EXPECT_NE(world.error().location.line, 0U);
  }
}

TEST_F(RouteDirectives, TextIsPastedInnermostFirst) {
  load_track(
      "$Sub(3) = 6$Chr(53)\n$Sub(4)=$Chr($Sub(3))\n1$Rnd(2;9)0, .Sta $Sub(4)$Chr(44) $Chr(26481) $5, .Stop\n$Sub(9)",
      "", {{"random", "lowest"}});
  EXPECT_EQ(railway.stations()[0].name, "A, 東 $5");
  EXPECT_EQ(railway.stations()[0].track_position, 120);
  EXPECT_TRUE(reported("line.csv:5: error", "has not been set"));
}

TEST_F(RouteDirectives, EveryCharacterCanBePastedAndNoOtherNumber) {
  load_track(".Sta $Chr(233)$Chr(0)$ChrUni(128646)$Chr(55296)$Chr(1114112)$Chr(-1)$Rnd(7), .Stop");
  EXPECT_EQ(railway.stations()[0].name,
            "\u00E9\U0001F686"
            "7");
  for (const std::string code : {"55296", "1114112", "-1"}) {
    EXPECT_TRUE(reported("line.csv:2: error", "'" + code + "' is not the number of a character"));
  }
  EXPECT_TRUE(reported("line.csv:2: error", "$Rnd needs two"));
}

TEST_F(RouteDirectives, TheSeedDecidesEveryDraw) {
  host.write("/Railway/Route/b.txt", ".FreeObj 0;1");
  host.write("/Railway/Route/c.txt", ".FreeObj 0;2");
  std::string track;
  for (int i = 0; i < 400; ++i) track += "$Rnd(1;3), .FreeObj 0;0, $Include(b.txt; 3; c.txt; 1)\n";
  load_track(track, "", {{"seed", 1}});
  const Positions drawn = positions("a");
  const std::string first = digest(world);
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()), (std::set<double>{1, 2, 3}));
  EXPECT_NEAR(static_cast<double>(placed("b").size()), 300, 35);  // Four standard deviations.
  load_track(track, "", {{"seed", 2}});
  EXPECT_NE(digest(world), first);
  load_track(track, "", {{"seed", 1}});
  EXPECT_EQ(digest(world), first);
}

TEST_F(RouteDirectives, ConditionsNestAndSkippedTextIsNotExpanded) {
  load_track(
      "$Sub(0) = 1\n$If(0), $Sub(0) = 0, $Include(gone), $If(1), .FreeObj 0;0, $Else(), .FreeObj 0;0, $EndIf()\n"
      "$ElseIf($Sub(0)), .FreeObj 0;1\n$ElseIf(1), .FreeObj 0;2\n$Else(), .FreeObj 0;2\n$EndIf()\n"
      "$If(0), $Else(), .FreeObj 0;3, $EndIf()");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(world.placements().size(), 2U);
  EXPECT_EQ(placed("b").size(), 1U);
  EXPECT_EQ(placed("d").size(), 1U);

  load_track("$EndIf()\n$If(1)");
  EXPECT_TRUE(reported("line.csv:2: error", "has no $If"));
  EXPECT_TRUE(reported("line.csv:3: error", "has no $EndIf"));
}

}  // namespace
}  // namespace wayside::testing
