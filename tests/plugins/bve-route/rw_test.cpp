// The RW spelling of a route.
#include <gmock/gmock.h>

#include "fixture.hpp"

namespace wayside::testing {
namespace {

class RwRoute : public RouteTest {
 protected:
  RwRoute() { path = "/Railway/Route/line.RW"; }

  /// The lines of [Railway] start on line 5, with free objects 0 and 1 declared as a and b.
  void load_railway(const std::string& lines, Parameters parameters = {}) {
    load("[Object]\nFreeObj(0)=a.csv\nFreeObj(1)=b.csv\n[Railway]\n" + lines, std::move(parameters));
  }
};

TEST_F(RwRoute, GivesTheSameWorldAsItsCsvTwin) {
  load(R"(Twin
[Options]
UnitOfSpeed = 1.609344
[TRAIN]
File = Railcar
Gauge = 1067
Rail(0) = 3
Acceleration = 3
[Route]
Signal(2) = 30
[Object]
Rail(0) = \a.csv ; The usual track.
FreeObj(3)=b.csv
Pole(1;2)=c.csv
FormL = d.csv
FormCL = d.csv
[Railway]
100 @limit(40)@signal(3,,-3,-1) ; Out of order, and with a comment: @limit(10)
0@curve(600,105)@pitch(-5) @pole(0;1,0;25,2)
50
@freeobj(0, 3; 4, 1, 90)@form(0,L,0,0)
75@station(West,9.3000,9.3030,1,ats)@stop(1)
)");
  EXPECT_EQ(problems, "");
  const World rw = world;
  path = "/Railway/Route/line.csv";
  load(R"(Route.Comment Twin, Options.UnitOfSpeed 1.609344, Route.Signal(2) 30
With Train, .Folder Railcar, .Gauge 1067, .Run(0) 3
With Structure, .Rail(0) a.csv, .FreeObj(3) b.csv, .Pole(1;2) c.csv, .FormL(0) d.csv, .FormCL(0) d.csv
With Track, 0, .Curve 600;105, .Pitch -5, .Pole 0;1;0;25;2
50, .FreeObj 0;3;4;1;90, .Form 0;L;0;0
75, .Station West;9.3000;9.3030;1;ats, .Stop 1
100, .Limit 40, .Signal 3;;-3;-1
)");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(digest(rw), digest(world));
}

TEST_F(RwRoute, TheLinesBeforeTheFirstSectionDescribeIt) {
  load("\nCoast line\n\n25 km [long], by @someone\n[Railway]\n0@pitch(0)");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(world.title(), "Coast line");
  EXPECT_EQ(railway.service().description, "Coast line\n\n25 km [long], by @someone");
  EXPECT_EQ(host.describe({.source = std::string(path)})->text("title"), "Coast line");
}

TEST_F(RwRoute, DirectivesEndTheDescriptionAndAnIncludeGoesOnInItsSection) {
  host.write("/Railway/Route/more.txt", "10@freeobj(0,$Sub(1))\n$If(0)@freeobj(0,0)@$EndIf()");
  load("Title\n$Sub(1) = 0\n[Object]\nFreeObj(0)=a.csv\n[Railway]\n$Include(more.txt:100)");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.service().description, "Title");
  EXPECT_EQ(positions("a"), Positions{110});
}

TEST_F(RwRoute, TheGroundIsThirtyCentimetresLowerThanItsHeight) {
  load("[Object]\nGround(0)=a.csv\n[Railway]\n0@pitch(0)\n25@height(2)");
  EXPECT_TRUE(near(placed("a")[0].transform.origin, bve(0, -0.3, 0)));
  EXPECT_TRUE(near(placed("a")[1].transform.origin, bve(0, -2.3, 25)));
}

TEST_F(RwRoute, ANumberNamesACycleOrASignal) {
  host.write("/Railway/Object/head@2.animated", "[Object]\nStates = c.csv");
  load(
      "[Object]\nGround(0)=a.csv\nGround(1)=b.csv\n[Cycle]\n4 = 0,1\n[Signal]\n9 = head@2.animated\n"
      "[Railway]\n0@ground(4)@section(0,2)@sigf(9,0,-3,4)");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(positions("a")[1], 50);
  EXPECT_EQ(positions("b")[0], 25);
  EXPECT_EQ(railway.signals().size(), 1U);
}

TEST_F(RwRoute, NineIsASideOfAPlatformAndRoofZeroIsRoofOne) {
  load(
      "[Object]\nFormL=a.csv\nFormR=b.csv\nFormCL=d.csv\nFormCR=d.csv\nRoofL=c.csv\nRoofCL(0)=d.csv\n[Railway]\n"
      "0@railstart(9,-8)@form(0,-9,1,0)\n25@form(0,9,0,0)\n50@form(0,9X,0,0)");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(positions("a"), (Positions{0, 50}));
  EXPECT_EQ(positions("c"), Positions{0});
  ASSERT_EQ(positions("b"), (Positions{25, 50}));
  EXPECT_TRUE(near(placed("b")[1].transform.origin, bve(-8, 0, 50)));
}

TEST_F(RwRoute, SignalZeroIsRedAndGreenAndANamelessStationThatHoldsOneIsHidden) {
  load_railway("0@station(A (low level),,,0)@stop()\n100@station(,,,1)@stop()@signal(0)\n200@station(B,9.00,=)@stop()",
               {{"compatibility", false}});
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.sections()[1].aspects, (std::vector<std::uint32_t>{0, 4}));
  EXPECT_EQ(railway.stations()[0].name, "A (low level)");
  EXPECT_EQ(railway.stations()[0].doors, Doors::both);
  EXPECT_TRUE(railway.stations()[1].hidden);
  EXPECT_EQ(railway.stations()[1].doors, Doors::none);
}

TEST_F(RwRoute, SlipsOfTheBracketAreForgivenOnlyWithCompatibility) {
  const std::string lines = "10@freeobj(0,0@freeobj(0,1)\n20@freeobj(0,0))";
  load_railway(lines);
  EXPECT_EQ(positions("a"), (Positions{10, 20}));
  EXPECT_EQ(positions("b"), Positions{10});
  EXPECT_TRUE(reported("line.RW:5: warning", "closing parenthesis is missing"));
  EXPECT_TRUE(reported("line.RW:6: warning", "follows the closing bracket"));
  load_railway(lines, {{"compatibility", false}});
  EXPECT_EQ(positions("b"), Positions{});
  EXPECT_TRUE(reported("line.RW:6: error", "follows the closing bracket"));
}

TEST_F(RwRoute, ADecimalCommaThatMakesASpareArgumentIsNamed) {
  load(
      "[Train]\nVelocity = 80,5\nGauge = 1067 ; 3,6\n[Railway]\n0@curve(600,105)\n25@Pitch(-5,5)\n50@curve(600,5,105)");
  for (const char* place : {"line.RW:2: warning", "line.RW:6: warning", "line.RW:7: warning"}) {
    EXPECT_TRUE(reported(place, "Decimals need a point"));
  }
  EXPECT_EQ(std::count(problems.begin(), problems.end(), '\n'), 3) << problems;
}

TEST_F(RwRoute, WhatItCannotReadIsReportedWithItsLine) {
  load("[Object]\n500\nFreeObj(0)=a.csv\n[Scenery]\nFreeObj(0)=b.csv\n[Railway]\n12,5@freeobj(0,0)\n25@fly(1)");
  EXPECT_TRUE(reported("line.RW:2: error", "is no command"));
  EXPECT_TRUE(reported("line.RW:4: error", "no section 'Scenery'"));
  EXPECT_TRUE(reported("line.RW:7: error", "decimals need a point"));
  EXPECT_TRUE(reported("line.RW:8: error", "fly(1)' is no command"));
  EXPECT_EQ(positions("a"), Positions{0});
  EXPECT_THAT(messages(attempt("With Track\n0, .Pitch 0")), ::testing::HasSubstr("it is no RW route"));
}

}  // namespace
}  // namespace wayside::testing
