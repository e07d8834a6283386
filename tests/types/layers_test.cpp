// What reports, plans and recipes make of a stranger's layers.
#include <gmock/gmock.h>

#include <wayside/plugin.hpp>
#include <wayside/railway.hpp>
#include <wayside/roads.hpp>
#include <wayside/testing.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* streets_manifest = R"(
format = 1
id = "streets"
version = "1"
generator = [{ name = "summary" }, { name = "plan" }]
parameters.content = { type = "content", kind = "park" }

[types.streets.arrays]
nodes = { scalar = "f32", width = 2, space = "point" }
members = { scalar = "u64", indexes = "nodes" }
ways = { scalar = "u32", width = 2, ranges = "members", space = "line" }
signs = { scalar = "f64", width = 5, space = ["point", "heading", "none"] }
"sign.text" = { scalar = "texts", length = "signs" }
[types.streets.children]
district = { type = "streets" }
pattern = { type = "streets", local = true }

[types."roads/lit".arrays]
lamps = { scalar = "f64", width = 3, space = "point" }

[types.park.arrays]
trees = { scalar = "f64", width = 3, space = "point" }

[types.weather.arrays]
wind = { scalar = "f64", width = 3 }

[types.minor.arrays]
labels = { scalar = "f64", width = 2, space = "point", nan = true }
name = { scalar = "texts", length = "labels" }
)";

class ParkRanger final : public v1::IPlugin {
  Result<Content> generate(v1::IHost& host, const Request& request) override {
    const Content park = request.parameters.content("content");
    if (park.text("mood") == "cross") return failed("the gate is locked");
    if (request.kind == "summary") return Parameters{{"hectares", 2.5}}.seal(host);
    Builder lawn(host, "plan.group");
    lawn.text("id", "lawn").text("fill", "\"><script>").copy("points", park.array<Vec3d>("trees"));
    lawn.value("rings", std::array{0U, 3U}).value("areas", std::array{0U, 1U});
    return Builder(host, "plan.sheet")
        .add("group", *lawn.seal())
        .value("replaces", park.text("mood") == "alone")
        .seal();
  }
};

class StrangersLayers : public ::testing::Test {
 protected:
  Builder streets() {
    Builder builder(host, "streets");
    builder.copy("nodes", std::array{Vec2f{0, 0}, Vec2f{10, 0}, Vec2f{10, 20}});
    builder.copy("members", std::array<std::uint64_t, 5>{0, 1, 2, 2, 0});
    builder.copy("ways", std::array{std::array{0U, 3U}, std::array{3U, 2U}});
    builder.value("signs", std::array{1.0, 2.0, 3.0, 0.5, 9.0}).texts("sign.text", Texts{"High <St>"});
    return builder;
  }
  Content park(std::string_view mood) {
    return *Builder(host, "park")
                .text("mood", mood)
                .copy("trees", std::array{Vec3d(), Vec3d{9, 0, 0}, Vec3d{0, 0, 9}})
                .seal();
  }
  Builder lit_roads() {
    Builder builder(host, *make_roads(host, {.nodes = {{1, 0, 0}}}));
    builder.type("roads/lit").value("lamps", Vec3d{4, 5, 0});
    return builder;
  }
  Outcome<Bytes> encode(const std::string& name, const std::vector<Content>& layers) {
    return host.encode({.source = name, .input = *make_world(host, {.layers = layers})});
  }
  std::string text(const std::string& name, const std::vector<Content>& layers) {
    const auto file = encode(name, layers);
    EXPECT_EQ(messages(file), "");
    return std::string(file->chars());
  }
  /// A quarter turn to the left, which takes (x, z) to (z, -x), and then 100 m east and 7 m up.
  Outcome<World> move(const std::vector<Content>& layers) {
    host.write("in.wayside.json", encode("in.wayside.json", layers)->data());
    host.write("move.toml", "format = 1\n[[step]]\nload = 'in.wayside.json'\nat = [100, 7, 0]\nyaw = 90\n");
    return host.load<World>("move.toml");
  }
  static std::size_t count_in_group(const std::string& plan, const std::string& id, const std::string& element) {
    const std::size_t start = plan.find("<g id=\"" + id + "\"");
    std::size_t count = 0;
    for (std::size_t at = start; (at = plan.find("<" + element, at)) < plan.find("</g>", start); ++at) ++count;
    return count;
  }

  TestHost host{{.linked_plugins = {{streets_manifest, plugin_entry<ParkRanger>}}}};
};

TEST_F(StrangersLayers, EachIsCountedUnderItsOwnNameAndListed) {
  const std::string report = text("a.json", {*streets().seal(), *streets().add("district", *streets().seal()).seal(),
                                             *Builder(host, "old").seal()});
  EXPECT_THAT(report, HasSubstr(R"("layers":["streets","streets_2","old"],"streets.members":5,"streets.nodes":3,)"));
  EXPECT_THAT(report, HasSubstr(R"("streets_2.ways":2,"streets_2.district":1,"streets_2.pattern":0})"));
  EXPECT_THAT(report, HasSubstr(R"("ways":[[0,3],[3,2]]},"children":{"district":[{"type":"streets","arrays":{)"));
}

TEST_F(StrangersLayers, ASubtypeKeepsItsBasesKeysAndGainsItsOwn) {
  const std::string report = text("a.json", {*lit_roads().seal()});
  EXPECT_THAT(report, HasSubstr(R"("roads/lit.lamps":1,"edges":0,"nodes":1,)"));
  EXPECT_THAT(report, HasSubstr(R"("layers":[{"type":"roads/lit","arrays":{"lamps":[[4.0,5.0,0.0]]}}])"));
  EXPECT_EQ(count_in_group(text("a.svg", {*lit_roads().seal()}), "roads-lit-lamps", "circle"), 1U);
}

TEST_F(StrangersLayers, ThePlanHasALineForEachRangeAndALabelledMarkForEachOtherPoint) {
  const std::string plan =
      text("a.svg", {*streets().add("district", *streets().seal()).add("pattern", *streets().seal()).seal()});
  EXPECT_EQ(count_in_group(plan, "streets-ways", "path"), 4U);
  EXPECT_EQ(count_in_group(plan, "streets-signs", "circle"), 2U);
  EXPECT_THAT(plan, Not(HasSubstr("streets-nodes")));
  EXPECT_THAT(plan, HasSubstr(">High &lt;St&gt;</text>"));
  EXPECT_TRUE(host.encode({.source = "alone.svg", .input = *streets().seal()}));
}

TEST_F(StrangersLayers, AGeneratorAddsToTheSummaryAndAddsToThePlanOrReplacesIt) {
  EXPECT_THAT(text("a.json", {park("")}), HasSubstr(R"("park.trees":3,"park.hectares":2.5)"));
  const std::string plan = text("a.svg", {park("")});
  EXPECT_EQ(count_in_group(plan, "lawn", "path"), 1U);
  EXPECT_EQ(count_in_group(plan, "park-trees", "circle"), 3U);
  EXPECT_THAT(plan, Not(HasSubstr("<script")));
  EXPECT_THAT(text("a.svg", {park("alone")}), Not(HasSubstr("park-trees")));
}

TEST_F(StrangersLayers, AGeneratorThatFailsIsNamedAndTheRestIsKept) {
  for (const std::string name : {"a.json", "a.svg"}) {
    const auto file = encode(name, {park("cross")});
    EXPECT_TRUE(file);
    EXPECT_THAT(messages(file), HasSubstr("of the park by 'streets' failed: the gate is locked"));
  }
}

TEST_F(StrangersLayers, ARecipeMovesWhatLiesInSpaceAndNothingElse) {
  const Content plain = *streets().seal();
  const Content weather = *Builder(host, "weather").value("wind", Vec3d{1, 2, 3}).seal();
  const Content note = *Builder(host, "note").text("by", "me").value("year", 1999U).seal();
  const auto world = move({*streets().add("district", plain).add("pattern", plain).seal(), weather, note});
  EXPECT_EQ(messages(world), "");
  const Content moved = world->layers().at(0);
  for (const Content& each : {moved, moved.child("district")}) {
    EXPECT_LT(length(each.array<Vec2f>("nodes")[2] - Vec2f{120, -10}), 1e-4);
    const auto near = [](double value) { return ::testing::DoubleNear(value, 1e-9); };
    EXPECT_THAT((each.value<std::array<double, 5>>("signs")),
                ::testing::ElementsAre(near(103), 9, near(-1), near(0.5 - std::acos(0.0)), 9));
  }
  EXPECT_EQ(digest(moved.child("pattern")), digest(plain));
  EXPECT_EQ(digest(world->layers().at(1)), digest(weather));
  EXPECT_EQ(digest(world->layers().at(2)), digest(note));
}

TEST_F(StrangersLayers, AnUndeclaredArrayIsNeverLeftBehindInSilence) {
  const auto world =
      move({*lit_roads().value("bins", Vec3d{1, 0, 0}).seal(), *Builder(host, "old").value("at", Vec3f()).seal()});
  EXPECT_LT(length(world->layers().at(0).value<Vec3d>("lamps") - Vec3d{100, 12, -4}), 1e-9);
  EXPECT_LT(length(world->layer<Roads>()->nodes()[0] - Vec3d{100, 7, -1}), 1e-9);
  EXPECT_THAT(messages(world), HasSubstr("move.toml:5: warning: the array 'bins' of 'roads/lit' is not declared"));
  EXPECT_THAT(messages(world), HasSubstr("the array 'at' of 'old' is not declared"));
  EXPECT_EQ(world.diagnostics().size(), 2U);
}

TEST_F(StrangersLayers, ChildrenThatAreSharedManyTimesOverEndPromptly) {
  Content tower = *streets().seal();
  for (int level = 0; level < 60; ++level)
    tower = *Builder(host, "streets").add("district", tower).add("district", tower).seal();
  EXPECT_TRUE(move({tower}));
  EXPECT_EQ(count_in_group(text("a.svg", {tower}), "streets-ways", "path"), 2U);
  EXPECT_THAT(messages(encode("a.json", {tower})), HasSubstr("limits.file_bytes"));
  host.configure({.limits = {.file_bytes = 100'000}});
  EXPECT_THAT(messages(encode("a.json", {tower})), HasSubstr("limits.file_bytes"));
}

TEST_F(StrangersLayers, RangesThatOverlapAreCountedBeforeTheyAreFollowed) {
  Builder tangle = streets();
  tangle.copy("members", std::vector<std::uint64_t>(10'000)).copy("ways", std::vector(10'000, std::array{0U, 10'000U}));
  EXPECT_THAT(messages(encode("a.svg", {*tangle.seal()})), ::testing::ContainsRegex("100,?000,?000 points of lines"));
}

TEST_F(StrangersLayers, OddNamesStayTextAndNanIsNullOrIsNotDrawn) {
  const Content odd = *Builder(host, "minor")
                           .copy("labels", std::array{Vec2d{1, 2}, Vec2d{std::nan(""), 4}})
                           .texts("name", Texts{"\"<!--\x01\xFF]]>", "lost"})
                           .seal();
  EXPECT_THAT(text("a.json", {odd}), HasSubstr(R"("labels":[[1.0,2.0],[null,4.0]],"name":["\"<!--\u0001)"
                                               "\uFFFD]]>\",\"lost\"]"));
  const std::string plan = text("a.svg", {odd});
  EXPECT_THAT(plan, HasSubstr("<title>&quot;&lt;!-- \u00FF]]&gt;</title>"));
  // Every plan has the id "minor-labels" for its own use.
  EXPECT_EQ(count_in_group(plan, "minor-labels_2", "circle"), 1U);
}

TEST_F(StrangersLayers, NoLayerTakesTheNameOfAnother) {
  const Content old = *Builder(host, "old").seal();
  EXPECT_THAT(text("a.json", {old, *Builder(host, "old_2").seal(), old}), HasSubstr(R"(["old","old_2","old_3"])"));
}

TEST_F(StrangersLayers, ARoadsLayerMayGiveItsCountsAnyName) {
  const std::string longest(2000, 'n');
  const Roads roads = *make_roads(host, {.counts = {{"layers", 7}, {longest, 8}}});
  const std::string report = text("a.json", {roads, *streets().seal()});
  EXPECT_THAT(report, HasSubstr(R"("layers":["streets"],")" + longest + "\":8,"));
}

TEST(BundledLayers, ATrackStepThatIsFarTooSmallIsRefusedAtOnce) {
  TestHost host;
  RailwayData line;
  line.rails[0] = {{.start = 100, .end = 200, .run = 100}};
  for (const double step : {1e-9, 5e-324}) {
    const Request request{.source = "a.json", .parameters = {{"track_step", step}}, .input = *make_railway(host, line)};
    EXPECT_THAT(messages(host.encode(request)), HasSubstr("limits.file_bytes"));
  }
}

/// Loads a route as before, and adds a layer of a type that nobody declares.
class AddsALayer final : public v1::IPlugin {
  Result<Content> load(v1::IHost& host, const Request& request) override {
    const auto world = host.load_next(request);
    if (!world) return world.error();
    return Builder(host, *world)
        .add("layer", *Builder(host, "timetable").texts("trains", Texts{"early"}).seal())
        .seal();
  }
};

TEST(BundledLayers, TheDemoMovesThemWithoutComplaintAlsoUnderAnOverrideThatAddsALayer) {
  Host host({.linked_plugins = {{"format = 1\nid = 'adds'\nversion = '1'\n[[loader]]\nkind = 'world'\n"
                                 "extensions = ['csv']\noverride = true\npriority = 200",
                                 plugin_entry<AddsALayer>}},
             .user_plugins = false,
             .configuration = Configuration()});
  const auto demo = host.load<World>("sdk/samples/archipelago/archipelago.toml");
  ASSERT_TRUE(demo) << messages(demo);
  for (const Diagnostic& each : demo.diagnostics()) EXPECT_NE(each.plugin, "recipe") << each.message;
  EXPECT_THAT(demo->layers(), ::testing::Contains(::testing::Property(&Content::type, "timetable")));
}

}  // namespace
}  // namespace wayside::testing
