// Reading templates, finding them and their textures, and doing without.
#include "fixture.hpp"
#include "plugins/big-archive/big_writer.hpp"
#include "road_surface.hpp"

namespace wayside::testing {
namespace {

constexpr const char* lane = "Road Lane\n Texture = Lane.tga\n RoadWidth = 50\n RoadWidthInTexture = 1\nEnd\n";

class SageTemplates : public SageTest {
 protected:
  SageTemplates() { map.road("Lane", {{0, 0}, {100, 0}}); }

  double width_under(const std::string& definitions, const char* name = "Roads.ini") {
    host.write(name, definitions);
    return roads().templates().at(0).width;
  }
  std::string problems(const std::string& definitions, const char* name = "Roads.ini") {
    host.write(name, definitions);
    return messages(host.load({.source = name, .kind = "road-templates"}));
  }
  Roads roads_of(const std::string& path, const Parameters& parameters = {}) {
    return host.load<World>({.source = path, .parameters = parameters})->layer<Roads>().value();
  }
};

TEST_F(SageTemplates, AnIniFileReadsHoweverItIsWritten) {
  EXPECT_EQ(width_under(lane), 50);
  EXPECT_EQ(width_under("\xEF\xBB\xBFroad\tLane ; note\r\n\r\n\tROADWIDTH 40\r\n RoadWidthInTexture=.5;x\r\nEND"), 20);
  EXPECT_EQ(width_under("; caf\xE9\rRoad = Lane\rRoadWidth = 30.0f\rRoadWidthInTexture = 3\rEnd\r"), 90);
  EXPECT_EQ(width_under("Road \"Lane\",,\n,,\nRoadWidth = 20F,,\nRoadWidthInTexture = 1 ,\nEnd,,\n"), 20);
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string(lane)) utf16 += {c, '\0'};
  EXPECT_EQ(width_under(utf16), 50);
}

TEST_F(SageTemplates, DefaultRoadSuppliesThoseAfterIt) {
  const std::string defaults = "Road DefaultRoad\nRoadWidth = 10\nRoadWidthInTexture = 2\nEnd\n";
  EXPECT_EQ(width_under(defaults + "Road Lane\nRoadWidth = 12\nEnd\n"), 24);
  EXPECT_EQ(width_under("Road Lane\nRoadWidth = 10\nEnd\n" + defaults), 9);
}

TEST_F(SageTemplates, ABridgeBlockScalesItsDeckAndItsOtherFieldsAreSkipped) {
  EXPECT_EQ(problems("Bridge Span\n BridgeScale = 0.5\n RadarColor = R:1 G:2 B:3\n Texture = x.tga\nEnd\n"), "");
  map.bridge("Span", {0, 50}, {100, 50});
  EXPECT_EQ(roads().bridges().at(0).width, 18);
}

TEST_F(SageTemplates, MistakesInAnIniFileAreReportedByLine) {
  EXPECT_TRUE(holds(problems("Road A\nRoadWidth = 4,5\nEnd\n"), "Roads.ini:2: error: RoadWidth is '4,5'"));
  EXPECT_TRUE(holds(problems("Road A\nRoadWidth = -4\nEnd\n"), "Roads.ini:2: error: RoadWidth is '-4'"));
  EXPECT_TRUE(holds(problems("Road A\nRoadWith = 4\nEnd\n"), "Roads.ini:2: warning: 'RoadWith' is not"));
  EXPECT_TRUE(holds(problems(std::string("Road A\nRoadWidth = 4\n") + lane), "Roads.ini:1: warning: 'A' has no End"));
  EXPECT_TRUE(holds(problems(std::string(lane) + lane), "Roads.ini:6: error: 'Lane' is defined again"));
  EXPECT_TRUE(holds(problems(""), "Roads.ini: warning: this file defines no roads or bridges"));
  EXPECT_TRUE(holds(problems("\nObject Tank\nEnd\n"), "Roads.ini:2: warning: 'Object' is outside"));
}

TEST_F(SageTemplates, TheXmlOfLaterGamesReads) {
  EXPECT_EQ(
      width_under("<?xml version='1.0'?>\n<AssetDeclaration xmlns='uri:x'><!-- <Road id='Lane' RoadWidth='1'/> -->"
                  "<Road id='Lane' Texture='T' RoadWidth='70' RoadWidthInTexture='0.5' Priority='6'/>"
                  "</AssetDeclaration>",
                  "Roads.xml"),
      35);
  EXPECT_TRUE(
      holds(problems("<A>\r\n\r\n<Road id='B' RoadWidth='wide'/></A>", "Roads.xml"), "xml:3: error: RoadWidth"));
  EXPECT_TRUE(holds(problems("<A>\n<Road id=></A>", "Roads.xml"), "xml:2: error: this is not well-formed XML"));
}

TEST_F(SageTemplates, XmlNamesMayHaveAnyCase) {
  EXPECT_EQ(width_under("<A><ROAD ID='Lane' roadwidth='10' ROADWIDTHINTEXTURE='2'/></A>", "Roads.xml"), 20);
  EXPECT_EQ(host.probe({.source = "Roads.xml"}).plugin(), "sage-map");
}

TEST_F(SageTemplates, AReferenceToNoCharacterStillGivesUtf8) {
  host.write("Roads.xml", "<Road id='&#xD820;' RoadWidth='1'/>");
  EXPECT_EQ(host.load("Roads.xml")->texts("road.name").at(0), "\u00ED\u00A0\u00A0");
}

TEST_F(SageTemplates, ABrokenFileThatNobodyNamedIsOnlyAWarning) {
  host.write("Roads.xml", "<A>");
  const auto world = load_bytes(map.bytes());
  EXPECT_TRUE(world);
  EXPECT_TRUE(holds(messages(world), "these road templates are not used"));
}

TEST_F(SageTemplates, OnlyFilesThatDefineRoadsAreTakenUnasked) {
  host.write("Roads.ini", lane);
  host.write("map.ini", "Object Tank\nRoad = 4\nEnd\n");
  EXPECT_EQ(host.probe({.source = "Roads.ini"}).plugin(), "sage-map");
  EXPECT_EQ(host.probe({.source = "map.ini", .plugin = "sage-map"}).status(), Status::declined);
}

TEST_F(SageTemplates, TheParameterWinsOverAFileBesideTheMap) {
  host.write("Roads.ini", lane);
  host.write("mod/Other.ini", "Road Lane\nRoadWidth = 10\nEnd\n");
  EXPECT_EQ(roads({{"templates", "/mod/Other.ini"}}).templates().at(0).width, 9);
  EXPECT_EQ(load_bytes(map.bytes(), {{"templates", "/missing.ini"}}).status(), Status::not_found);
}

TEST_F(SageTemplates, AMapInAnArchiveFindsTemplatesAndTexturesThere) {
  host.write("mod.big", big_archive({{"Maps\\Town\\Town.map", map.bytes()},
                                     {"data\\ini\\roads.ini", lane},
                                     {"Art\\Textures\\lane.tga", "not decoded"},
                                     {"Art\\Textures\\lane.dds", "not decoded"}}));
  const Roads layer = roads_of("mod.big/Maps/Town/Town.map");
  EXPECT_EQ(layer.templates().at(0).width, 50);
  EXPECT_EQ(RoadSurface(layer).material("Lane").texture.source(), "/mod.big/Art/Textures/lane.dds");
}

TEST_F(SageTemplates, AnInstalledGamesOtherArchivesAreSearched) {
  host.write("game/Maps.big", big_archive({{"Maps\\Town\\Town.map", map.bytes()}}));
  host.write("game/INI.big", big_archive({{"Data\\INI\\Roads.ini", lane}}));
  host.write("game/Textures.big", big_archive({{"Art\\Textures\\Lane.dds", "not decoded"}}));
  EXPECT_EQ(RoadSurface(roads_of("game/Maps.big/Maps/Town/Town.map")).material("Lane").texture.source(),
            "/game/Textures.big/Art/Textures/Lane.dds");
}

TEST_F(SageTemplates, AMissingTextureIsGeneratedUntilItsFolderIsNamed) {
  host.write("Roads.ini", lane);
  host.write("elsewhere/Lane.tga", "not decoded");
  EXPECT_TRUE(RoadSurface(roads()).shows("Lane", {50, 20}));
  EXPECT_TRUE(holds(messages(load_bytes(map.bytes())), "note: textures are generated for 1 of"));
  EXPECT_EQ(RoadSurface(roads({{"textures", Texts{"elsewhere"}}})).material("Lane").texture.source(),
            "/elsewhere/Lane.tga");
}

TEST_F(SageTemplates, WithoutAFileNamesSuggestWidths) {
  map.road("CitySidewalk2", {{0, 50}, {100, 50}}).road("FourLaneDark", {{0, 150}, {100, 150}});
  EXPECT_EQ(roads().templates(),
            (std::vector<RoadTemplate>{{"Lane", 31.5}, {"CitySidewalk2", 9}, {"FourLaneDark", 54}}));
  EXPECT_TRUE(holds(messages(load_bytes(map.bytes())), "note: no Roads.ini"));
  EXPECT_EQ(findings("unknown_template"), "");
}

TEST_F(SageTemplates, AnUnknownTemplateIsReportedOnceAndStillDrawn) {
  host.write("Roads.ini", lane);
  map.road("LANE", {{0, 50}, {100, 50}, {200, 50}});
  EXPECT_EQ(findings("unknown_template"),
            "at (0, 50): the road template 'LANE' is not defined in Roads.ini, which has 'Lane' in other letter case; "
            "it is drawn 35 wide\n");
  EXPECT_TRUE(RoadSurface(roads()).shows("LANE", {50, 50}));
}

}  // namespace
}  // namespace wayside::testing
