// Stations, their stops, and how a run goes on from them.
#include "fixture.hpp"

namespace wayside::testing {
namespace {

using RouteStations = RouteTest;

TEST_F(RouteStations, AStationKeepsAllThatItsCommandSays) {
  host.write("/Railway/Sound/in.wav", "");
  host.write("/Railway/Sound/out.wav", "");
  host.write("/Train/Local/times.png", "");
  load_track(
      "100, .Sta Alder; 9.3130; 25:5; 1; L; 1; ATC; in.wav; 40; 150; out.wav; 2\n150, .Stop 0;2;3;4\n190, .Stop 1\n"
      "500, .Station Birch; S:10; C:10.01; 1; 0; out.wav, .Stop\n900, .Sta End, .Stop",
      "Train.Timetable(2).Day.Load times.png, Train.Folder local");
  EXPECT_EQ(problems, "");
  const Station alder = railway.stations()[0];
  EXPECT_EQ(alder.arrival, 9 * 3600 + 31 * 60 + 30);
  EXPECT_EQ(alder.departure, 25 * 3600 + 5 * 60);
  EXPECT_TRUE(alder.pass_alarm && alder.holds_signal);
  EXPECT_EQ(alder.doors, Doors::left);
  EXPECT_EQ(alder.safety_system, "ATC");
  EXPECT_EQ(alder.arrival_sound.source(), "/Railway/Sound/in.wav");
  EXPECT_EQ(alder.dwell, 40);
  EXPECT_EQ(alder.load, 1.5);
  EXPECT_EQ(alder.timetable.source(), "/Train/Local/times.png");
  EXPECT_EQ(alder.stops, (std::vector<Stop>{{150, 2, 3, 4}, {190, 5, 5, 0}}));
  EXPECT_TRUE(near(placed("").at(0).transform.origin, bve(1.8, 0, 190)));

  const Station birch = railway.stations()[1];
  EXPECT_EQ(birch.calling, Calling::player_only);
  EXPECT_EQ(birch.arrival, 36000);
  EXPECT_EQ(birch.onward, Onward::change_ends);
  EXPECT_EQ(birch.departure, 36060);
  EXPECT_EQ(birch.doors, Doors::both);
  EXPECT_EQ(birch.departure_sound.source(), "/Railway/Sound/out.wav");
  EXPECT_EQ(railway.stations()[2].onward, Onward::terminate);
  EXPECT_EQ(railway.service().train, "/Train/Local");
}

TEST_F(RouteStations, LettersInPlaceOfTimesSayWhoStopsAndWhatFollows) {
  load_track(".Stop\n.Sta A;P;=\n.Sta B;B;J:0:8.30, .Stop\n.Sta C;D;J:9, .Stop\n.Sta D;noon");
  const auto stations = railway.stations();
  EXPECT_EQ(stations[0].calling, Calling::none);
  EXPECT_EQ(stations[2].onward, Onward::terminate);
  EXPECT_EQ(stations[1].calling, Calling::others_only);
  EXPECT_EQ(stations[1].onward, Onward::jump);
  EXPECT_EQ(stations[1].departure, 8.5 * 3600);
  EXPECT_TRUE(stations[2].hidden);
  EXPECT_EQ(stations[3].calling, Calling::none);
  EXPECT_TRUE(reported("line.csv:2: error", "no station comes before"));
  EXPECT_TRUE(reported("line.csv:5: error", "station to jump to"));
  EXPECT_TRUE(reported("line.csv:6: error", "'noon' is no time"));
  EXPECT_TRUE(reported("line.csv:6: warning", "has no Track.Stop"));
}

TEST_F(RouteStations, TheFirstStationHasTimetableZeroUnlessItNamesAnother) {
  host.write("/Railway/Object/times.png", "");
  load_track(".Sta A;.;., .Stop\n500, .Sta B, .Stop", "Train.Timetable(0).Day times.png");
  EXPECT_EQ(problems, "");
  EXPECT_EQ(railway.stations()[0].timetable.source(), "/Railway/Object/times.png");
  EXPECT_FALSE(railway.stations()[1].timetable);
}

TEST_F(RouteStations, AnUnnamedStopIsNamedByItsNumberOrHiddenIfItOnlyHoldsASignal) {
  load_track(
      ".Sta ;P\n100, .Sta ;;;;1, .Stop\n200, .Sta ;;;;0;1, .Stop 0;1;2\n300, .Station, .Stop\n"
      "400, .Sta ;;;;neither, .Stop");
  EXPECT_EQ(problems, "");
  std::vector<std::pair<std::string, bool>> seen;
  for (const Station& each : railway.stations()) seen.emplace_back(each.name, each.hidden);
  EXPECT_EQ(seen, (decltype(seen){{"", false}, {"Station 2", false}, {"", true}, {"Station 4", false}, {"", false}}));
  EXPECT_EQ(railway.stations()[2].stops, (std::vector<Stop>{{200, 250, 5, 0}}));
}

TEST_F(RouteStations, AStopLastsFiveSecondsAtLeastAndZeroIsNoSound) {
  load_track(".Sta A;9. 30 15;;;;;;0;2;;0, .Stop -2");
  EXPECT_EQ(problems, "");
  const Station station = railway.stations()[0];
  EXPECT_EQ(station.arrival, 9 * 3600 + 30 * 60 + 15);
  EXPECT_EQ(station.dwell, 5);
  EXPECT_FALSE(station.arrival_sound || station.departure_sound);
  EXPECT_TRUE(near(placed("").at(0).transform.origin, bve(-3.6, 0, 0)));
}

TEST_F(RouteStations, ARunCannotEndAtItsFirstStationAndAlwaysEndsAtItsLast) {
  for (const std::string code : {"T", "C", "J:1"}) {
    load_track("$Sub(0) = " + code + ", .Sta A;;$Sub(0), .Stop\n100, .Sta B;;$Sub(0), .Stop");
    EXPECT_EQ(railway.stations()[0].onward, Onward::proceed) << code;
    EXPECT_EQ(railway.stations()[1].onward, Onward::terminate) << code;
    EXPECT_TRUE(reported("line.csv:2: warning", "first station"));
  }
}

TEST_F(RouteStations, AllTrainsStopWhereARunGoesOn) {
  load_track(".Sta A;B, .Stop\n.Sta B;;C, .Stop\n.Sta C;S, .Stop\n.Sta D;;J:0, .Stop\n.Sta E;S, .Stop");
  EXPECT_EQ(railway.stations()[0].calling, Calling::all);
  EXPECT_EQ(railway.stations()[2].calling, Calling::all);
  EXPECT_EQ(railway.stations()[4].calling, Calling::player_only);
  EXPECT_TRUE(reported("line.csv:3: warning", "'C', so all trains stop"));
}

TEST_F(RouteStations, AnXmlFileSaysWhatTheCommandWould) {
  host.write("/Railway/Sound/in.wav", "");
  host.write("/Railway/Sound/out.wav", "");
  host.write("/Railway/Route/stops/birch.xml", R"(<?xml version="1.0" encoding="utf-8"?>
<openBVE><Station>
  <Name> Birch &amp; Elm </Name><arrivaltime>9.3130</arrivaltime><DepartureTime>9:33</DepartureTime>
  <Type>ChangeEnds</Type><PassAlarm>True</PassAlarm><Doors>Left</Doors><ForcedRedSignal>1</ForcedRedSignal>
  <System>ATC</System><StopDuration>40</StopDuration><PassengerRatio>150</PassengerRatio>
  <ArrivalSound>..\..\Sound\in.wav</ArrivalSound>
  <DepartureSound><Radius>9</Radius><FileName>../../Sound/out.wav</FileName></DepartureSound>
</Station></openBVE>)");
  const auto meaning = [&](const std::string& station) {
    load_track(".Sta A, .Stop\n100, " + station + ", .Stop\n200, .Sta C, .Stop");
    EXPECT_EQ(problems, "");
    return digest(world);
  };
  EXPECT_EQ(meaning(".StationXML stops\\Birch.xml"),
            meaning(".Sta Birch & Elm; 9.3130; C:9.33; 1; L; 1; ATC; in.wav; 40; 150; out.wav"));
}

TEST_F(RouteStations, AnXmlFileIsReadInTheRoutesEncoding) {
  host.write("/Railway/Route/a.xml", "<openBVE><Station><Name>Gy\xF5r</Name></Station></openBVE>");
  for (const auto& [encoding, name] : {std::pair("cp1250", "Gy\u0151r"), {"cp1252", "Gy\u00F5r"}}) {
    load_track(".StationXML a.xml, .Stop", {}, {{"encoding", encoding}});
    EXPECT_EQ(railway.stations()[0].name, name);
  }
}

TEST_F(RouteStations, AnXmlFileHasABoundedSize) {
  std::string text = "<openBVE><Station><Name>A</Name></Station></openBVE>";
  text.resize(65536, ' ');
  host.write("/Railway/Route/full.xml", text);
  host.write("/Railway/Route/over.xml", text + " ");
  load_track(".StationXML full.xml, .Stop\n.StationXML over.xml, .Stop");
  EXPECT_EQ(railway.stations()[0].name, "A");
  EXPECT_TRUE(reported("line.csv:3: error", "at most 65536 bytes"));
}

TEST_F(RouteStations, AFaultyXmlFileIsNamedAndItsStationIsKept) {
  host.write("/Railway/Route/cut.xml", "<openBVE>\n<Station>\n<Name>A</Nome>");
  host.write("/Railway/Route/other.xml", "<openBVE/>");
  host.write("/Railway/Route/odd.xml",
             "<openBVE>\n<Station><StopDuration>long</StopDuration><RequestStop/></Station></openBVE>");
  load_track(".StationXML cut.xml\n.StationXML other.xml\n.StationXML gone.xml\n.StationXML odd.xml");
  ASSERT_EQ(railway.stations().size(), 4U);
  EXPECT_EQ(railway.stations()[2].name, "gone");
  EXPECT_TRUE(reported("line.csv:2: error", "'cut.xml': line 3 is not well-formed"));
  EXPECT_TRUE(reported("line.csv:3: error", "no <Station>"));
  EXPECT_TRUE(reported("line.csv:4: error", "'gone.xml' does not exist"));
  EXPECT_TRUE(reported("odd.xml:2: error", "StopDuration, 'long', is no number"));
  EXPECT_TRUE(reported("odd.xml:2: warning", "request stop"));
}

}  // namespace
}  // namespace wayside::testing
