#include <gtest/gtest.h>

#include <wayside/sdk/bve.hpp>

#include "in_call.hpp"

namespace wayside::sdk::bve {
namespace {

TEST(BveRules, ALooseNumberIsTheLongestPrefixWithoutBlanks) {
  EXPECT_EQ(loose_number("- 4m"), -4);
  EXPECT_EQ(loose_number("1 2"), 12);
  EXPECT_EQ(loose_number("1.2.3"), 1.2);
  EXPECT_EQ(loose_number("2e"), 2);
  EXPECT_EQ(loose_number("\u20131e1"), -10);
  for (const char* bad : {"", " ", "m4", "-", "infinity"}) EXPECT_FALSE(loose_number(bad)) << bad;
}

TEST(BveRules, ALooseIntegerRoundsHalvesToEven) {
  EXPECT_EQ(loose_integer("2.5"), 2);
  EXPECT_EQ(loose_integer("3.5"), 4);
  EXPECT_FALSE(loose_integer("3e9"));
}

TEST(BveRules, ConvertingAFrameOrAnAxisAgreesWithConvertingPoints) {
  const Vec3d axis = unit(Vec3d{1, 2, 3});
  const Vec3d point{4, 5, 6};
  const Transform frame = Transform::translation({7, 8, 9}) * Transform::rotation(axis, 0.7);
  EXPECT_LT(length(to_wayside(frame).point(to_wayside(point)) - to_wayside(frame.point(point))), 1e-12);
  const Vec3d turned = Transform::rotation(axis_to_wayside(axis), 0.7).point(to_wayside(point));
  EXPECT_LT(length(turned - to_wayside(frame.direction(point))), 1e-12);
}

TEST(BveRules, PathsClimbByDotsAndFallBackAfterQuestionMarks) {
  testing::InCallHost host;
  host.write("/Skins/Brick.bmp", "");
  host.write("/a/b/hut.csv", "");
  EXPECT_EQ(host.run([](v1::IHost& call) {
    EXPECT_EQ(find_in(call, "/a/b", "...\\skins\\\\BRICK.bmp")->path(), "/Skins/Brick.bmp");
    EXPECT_EQ(find_in(call, "/a", "\\b/./hut.csv")->path(), "/a/b/hut.csv");
    EXPECT_EQ(path_in(call, "/a", R"("b\hut.csv")"), "/a/b/hut.csv");
    EXPECT_EQ(path_in(call, "/a/b/", "shed.csv ?? hut.csv ?? x"), "/a/b/hut.csv");
    EXPECT_EQ(path_in(call, "/a/b", "shed.csv ?? barn.csv"), "/a/b/barn.csv");
  }),
            "");
}

TEST(BveRules, CsvObjectsAreToldFromRoutesAndTables) {
  EXPECT_EQ(classify_csv("; With Track\ncreateMESHbuilder,,"), CsvKind::object);
  EXPECT_EQ(classify_csv(std::string(200, '\n') + "AddVertex,0,0,0"), CsvKind::object);
  EXPECT_EQ(classify_csv("; made with a meshbuilder\nWith Route"), CsvKind::route);
  EXPECT_EQ(classify_csv(R"("CreateMeshBuilder","")"), CsvKind::object);
  EXPECT_EQ(classify_csv("0, Track.Curve 0"), CsvKind::route);
  EXPECT_EQ(classify_csv("$Include(a.txt)"), CsvKind::route);
  EXPECT_EQ(classify_csv("; nothing\n,,,\n"), CsvKind::empty);
  EXPECT_EQ(classify_csv("route,track,with\n1,2,3"), CsvKind::other);
}

TEST(BveRules, SectionsKeepTheirLinesAndLoseTheirComments) {
  testing::InCallHost host;
  const std::string said = host.run([](v1::IHost& call) {
    const auto sections = read_sections(call, "/a.cfg", "title\n[ One ] ; c\nKey = a == b ; c\n[old] hut.csv\n[Two");
    ASSERT_EQ(sections.size(), 2U);
    EXPECT_EQ(sections[0].name, "One");
    ASSERT_EQ(sections[0].settings.size(), 2U);
    EXPECT_EQ(sections[0].settings[0].key, "Key");
    EXPECT_EQ(sections[0].settings[0].value, "a == b");
    EXPECT_EQ(sections[0].settings[1].text, "[old] hut.csv");
    EXPECT_EQ(sections[0].settings[1].line, 4U);
    EXPECT_EQ(sections[1].name, "Two");
  });
  EXPECT_NE(said.find("/a.cfg:1: error: 'title' stands before"), std::string::npos) << said;
  EXPECT_NE(said.find("/a.cfg:5: error: the section name '[Two' lacks"), std::string::npos) << said;
}

}  // namespace
}  // namespace wayside::sdk::bve
