#include <gmock/gmock.h>

#include <wayside/heightfield.hpp>
#include <wayside/object.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class WaysideJson : public ::testing::Test {
 protected:
  std::string text(const Content& content) {
    return std::string(host.encode({.source = "a.wayside.json", .input = content})->chars());
  }
  Outcome<Content> load(const std::string& file, const std::string& kind = {}) {
    host.write("/maps/a.wayside.json", file);
    return host.load({.source = "/maps/a.wayside.json", .kind = kind});
  }
  /// The array is on line 2.
  std::string problem_with(const std::string& array) {
    return messages(load("{\"format\": 1, \"type\": \"t\", \"arrays\": {\n\"xs\": " + array + "}}"));
  }

  TestHost host;
};

TEST_F(WaysideJson, AReferenceCannotClaimToBeAPluginsOwn) {
  const Content forged = *Builder(host, "reference").text("source", "/x.png").value("of_plugin", true).seal();
  const auto back = load(text(forged));
  EXPECT_EQ(back->text("source"), "/x.png");
  EXPECT_EQ(back->find_array("of_plugin"), nullptr);
}

TEST_F(WaysideJson, EveryScalarComesBackBitForBit) {
  Builder builder(host, "odd/\xFF%");
  builder.copy("u8", std::vector<std::uint8_t>(300, 200)).value("u16", std::uint16_t{65535}).value("u32", UINT32_MAX);
  builder.value("u64", UINT64_MAX).value("i16", std::int16_t{-32768}).value("i32", INT32_MIN).value("i64", INT64_MIN);
  builder.copy("f32", std::array{0.1F, -0.0F, 7.038531e-26F, 1e-45F, 3.4028235e38F, std::nanf(""), 16777216e9F});
  builder.copy("f64", std::array{0.1, -0.0, 5e-324, 1.7976931348623157e308, -1e19, 1e22});
  builder.copy("beyond", std::array{HUGE_VAL, -std::nan("")}).copy("none", std::vector<Vec3d>());
  builder.value("flags", std::array{true, false}).text("text", std::string_view("a\0\"\n\u99C5", 7));
  builder.text("Caf\xE9", "Caf\xE9").texts("texts", Texts{"", "b"}).texts("latin", Texts{"\xE9"}).texts("no", Texts());
  const Content content = *builder.add("\x80", *make_bytes(host, "")).seal();
  const auto back = load(text(content));
  ASSERT_EQ(messages(back), "");
  EXPECT_EQ(serialize(*back), serialize(content));
  EXPECT_THAT(text(content),
              AllOf(HasSubstr(R"("u64": {"scalar": "u64", "data": ["18446744073709551615"]})"),
                    HasSubstr(R"("Caf%e9": {"scalar": "text", "hex": "436166e9"})"), HasSubstr(",null,")));
}

TEST_F(WaysideJson, AScriptMayWriteKeysInAnyOrderAndDataFlatOrInRows) {
  const auto ground = load(
      "\xEF\xBB\xBF"
      R"({"arrays": {"cell_size": {"data": [[5, 7.5]], "scalar": "f64"}, "width": {"scalar": "u32", "data": 2.0},
          "height": {"scalar": "u32", "data": [1]}, "origin": {"scalar": "f64", "width": 2, "data": [-1, 2e1]},
          "heights": {"scalar": "f32", "data": [3, null]}}, "format": 1.0, "type": "heightfield"})",
      "heightfield");
  ASSERT_EQ(messages(ground), "");
  EXPECT_EQ(Heightfield(*ground).position(0, 0), (Vec3d{-1, 3, 20}));
  EXPECT_EQ(Heightfield(*ground).grid().cell_z, 7.5);
  EXPECT_TRUE(std::isnan(Heightfield(*ground).sample(1, 0)));
}

TEST_F(WaysideJson, EqualRecordsAreStoredOnceAndComeBackShared) {
  const auto leaf = [&] { return *Builder(host, "leaf").text("name", "only here").seal(); };
  Content tower = *Builder(host, "node").add("a", leaf()).add("b", leaf()).seal();
  for (int level = 0; level < 50; ++level) tower = *Builder(host, "node").add("a", tower).add("b", tower).seal();
  const std::string file = text(tower);
  EXPECT_EQ(file.find("only here"), file.rfind("only here"));
  const Content back = *load(file);
  EXPECT_EQ(digest(back), digest(tower));
  EXPECT_EQ(back.child("a"), back.child("b"));
}

TEST_F(WaysideJson, LazyReferencesResolveAndRelativeOnesStartFromTheFile) {
  host.write("/huts/Hut.csv", "CreateMeshBuilder\nCube, 1\n");
  const Reference hut = *host.register_content({.source = "/huts/Hut.csv", .kind = "object"});
  std::string file = text(*make_world(host, {.placements = {{hut}}}));
  const auto triangles = [&] {
    return Object(host.traverse(*load(file))->placements()[0].reference.wrapped()).mesh().triangles().size();
  };
  EXPECT_EQ(triangles(), 12U);
  file.replace(file.find("/huts/Hut"), 9, "..\\\\huts/hut");
  EXPECT_EQ(World(*load(file)).placements()[0].reference.source(), "/huts/Hut.csv");
  EXPECT_EQ(triangles(), 12U);
  file.replace(file.find("hut.csv"), 3, "shed");
  EXPECT_THAT(messages(load(file)), AllOf(HasSubstr("warning: cannot find"), HasSubstr("shed.csv")));
}

TEST_F(WaysideJson, ItLoadsAsItsOwnKindOrAsAnyAndNotAsAnother) {
  const std::string file = R"({"format": 1, "type": "fence/live"})";
  EXPECT_EQ(load(file)->type(), "fence/live");
  EXPECT_EQ(load(file, "fence")->type(), "fence/live");
  EXPECT_THAT(messages(load(file, "object")), HasSubstr("it holds content of type 'fence/live'"));
  EXPECT_THAT(messages(load(file, "fen")), HasSubstr("it holds content of type 'fence/live'"));
  host.write("/hut.csv", "CreateMeshBuilder\nCube, 1\n");
  EXPECT_THAT(messages(host.load({.source = "/hut.csv", .kind = "objetc"})), HasSubstr("did you mean 'object'?"));
}

TEST_F(WaysideJson, ItsOutputWinsOverTheReport) {
  const Content world = *make_world(host);
  EXPECT_EQ(host.encode({.source = "A.Wayside.JSON", .input = world}).plugin(), "wayside-json");
  EXPECT_EQ(host.encode({.source = "wayside.json", .input = world}).plugin(), "json");
}

TEST_F(WaysideJson, AMistakeInAnArrayGetsItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"[1, 2]", "must be a text, or such as"},
      {R"({"data": [1]})", "needs a text for 'scalar'"},
      {R"({"scalar": "int", "data": [1]})", "must be u8, u16"},
      {R"({"scalar": "u8", "dta": [1]})", "did you mean 'data'?"},
      {R"({"scalar": "u8", "data": [1], "data": [2]})", "twice"},
      {R"({"scalar": "u8"})", "either 'data' or 'hex'"},
      {R"({"scalar": "u8", "data": [0, 256]})", "value 1 of array 'xs' must be a number that fits u8"},
      {R"({"scalar": "u32", "data": [-1]})", "fits u32"},
      {R"({"scalar": "i32", "data": [1.5]})", "fits i32"},
      {R"({"scalar": "u64", "data": [18446744073709551616]})", "fits u64"},
      {R"({"scalar": "f32", "data": [1e39]})", "fits f32"},
      {R"({"scalar": "f64", "data": [NaN]})", "write NaN as null"},
      {R"({"scalar": "f64", "data": [[1, 2], [3]]})", "has 1 values, but its width is 2"},
      {R"({"scalar": "f64", "data": [[1, 2], 3, 4]})", "mixes rows"},
      {R"({"scalar": "f64", "width": 3, "data": [1, 2]})", "ends within an element"},
      {R"({"scalar": "f64", "width": 0, "data": []})", "above 0"},
      {R"({"scalar": "u8", "hex": "0g"})", "pairs of hex digits"},
      {R"({"scalar": "texts", "data": ["\u0000"]})", "no zero byte"}};
  for (const auto& [array, message] : mistakes) {
    EXPECT_THAT(problem_with(array), AllOf(HasSubstr("a.wayside.json:2: error: "), HasSubstr(message))) << array;
  }
}

TEST_F(WaysideJson, AMistakeInARecordGetsItsPlace) {
  EXPECT_THAT(messages(load("")), HasSubstr("not valid JSON"));
  EXPECT_THAT(messages(load(R"({"type": "t"})")), HasSubstr("'format' is missing"));
  EXPECT_THAT(messages(load(R"({"new": 0, "format": 2})")), HasSubstr("format 2 needs a later version"));
  EXPECT_THAT(messages(load(R"({"format": 1, "type": "t", "shared": [{"type": "t", "children": {"a": 0}}]})")),
              HasSubstr("shared[0]/a[0] is shared record 0, but only 0 can be used here"));
  const auto refused =
      load("{\"format\": 1, \"type\": \"world\",\r\"children\": {\"layer\": [\r\n{\"type\": \"tube\"}]}}");
  EXPECT_THAT(messages(refused), HasSubstr(":3: error: layer[0]: invalid content of type 'tube'"));
  EXPECT_EQ(refused.fault(), Fault::none);
}

TEST_F(WaysideJson, LimitsHoldBothWays) {
  std::string deep = R"({"format": 1, )";
  for (int level = 0; level < 20'000; ++level) deep += R"("type": "t", "children": {"a": {)";
  EXPECT_THAT(messages(load(deep + std::string(40'001, '}'))), HasSubstr("nested more than 256 deep"));

  const Content big = *Builder(host, "t").copy("xs", std::vector<std::uint16_t>(40'000)).seal();
  const std::string file = text(big);
  host.configure({.limits = {.file_bytes = 100'000}});
  EXPECT_THAT(messages(load(file)), AllOf(HasSubstr("parsed JSON"), HasSubstr("limits.file_bytes")));
  host.configure({.limits = {.file_bytes = 50'000}});
  EXPECT_THAT(messages(host.encode({.source = "a.wayside.json", .input = big})), HasSubstr("limits.file_bytes"));
}

}  // namespace
}  // namespace wayside::testing
