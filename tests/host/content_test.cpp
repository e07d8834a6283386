#include <gmock/gmock.h>

#include <wayside/object.hpp>
#include <wayside/sound.hpp>
#include <wayside/testing.hpp>
#include <wayside/texture.hpp>
#include <wayside/world.hpp>

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ContentTest : public ::testing::Test {
 protected:
  static std::string problem(const Result<Content>& sealed) { return sealed ? "" : sealed.error().message; }
  static HostOptions small_limits() {
    HostOptions options{.bundled_plugins = false, .configuration = Configuration(), .count_content = true};
    options.configuration->limits.samples = 100;
    options.configuration->limits.vertices = 100;
    return options;
  }

  TestHost host{small_limits()};
  MeshData triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {9, 9, 9}}, .triangles = {{0, 1, 2}}};
};

TEST_F(ContentTest, ARecordOfAnyTypeKeepsItsArraysAndChildren) {
  const Content leaf = *Builder(host, "leaf").seal();
  const Content twig = *Builder(host, "twig").seal();
  Builder builder(host, "tree/oak");
  builder.copy("rings", std::vector<std::int16_t>{3, -4}).text("name", "Old Tom").texts("birds", Texts{"", "jay"});
  builder.add("z", twig).add("part", twig).add("part", leaf).allocate<Vec3d>("top", 1)[0] = {1, 2, 3};
  const Content tree = *builder.seal();
  EXPECT_TRUE(tree.is("tree") && tree.is("tree/oak") && !tree.is("tre") && !tree.is("tree/oak/old"));
  EXPECT_THAT(tree.array<std::int16_t>("rings"), ElementsAre(3, -4));
  EXPECT_TRUE(tree.array<std::uint16_t>("rings").empty());
  EXPECT_EQ(tree.value<Vec3d>("top"), (Vec3d{1, 2, 3}));
  EXPECT_EQ(tree.text("name"), "Old Tom");
  EXPECT_THAT(tree.texts("birds"), ElementsAre("", "jay"));
  EXPECT_TRUE(tree.child("part", 0) == twig && tree.child("part", 1) == leaf && !tree.child("part", 2));
}

TEST_F(ContentTest, DerivedContentSharesWhatIsUnchangedAndKeepsWhatItDoesNotKnow) {
  Mesh moved;
  const void* triangles = nullptr;
  {
    const Mesh base = *Builder(host, *make_mesh(host, triangle)).type("mesh/acme").value("lod", 3U).seal<Mesh>();
    triangles = base.triangles().data();
    moved = *with_positions(host, base, std::vector<Vec3f>(3, {5, 5, 5}));
  }
  EXPECT_EQ(moved.triangles().data(), triangles);
  EXPECT_EQ(moved.type(), "mesh/acme");
  EXPECT_EQ(moved.value<std::uint32_t>("lod"), 3);
  EXPECT_EQ(moved.bounds(), (Box{{5, 5, 5}, {5, 5, 5}}));
  moved = {};
  EXPECT_EQ(host.live_content(), 0);
}

TEST_F(ContentTest, AMaterialRoundTripsAndKeepsForeignArrays) {
  const Material glass{.name = "glass",
                       .color = {1, 0, 0, 0.5},
                       .wrap_v = Wrap::clamp,
                       .blend = Blend::additive,
                       .glow = {40, 2},
                       .two_sided = true,
                       .draw_order = 3};
  const Content foreign = *Builder(host, *glass.seal(host)).value("roughness", 0.25F).seal();
  Material read = Material::from(foreign);
  EXPECT_TRUE(*read.seal(host) == foreign);
  read.emissive = {0, 1, 0};
  EXPECT_EQ(read.seal(host)->value<float>("roughness"), 0.25F);
  read.emissive = {};
  read.original = {};
  EXPECT_TRUE(read == glass);
}

TEST_F(ContentTest, MeshesAreHeldToTheirRules) {
  const auto with = [&](auto change) {
    MeshData data = triangle;
    change(data);
    return problem(make_object(host, data));
  };
  EXPECT_EQ(with([](MeshData&) {}), "");
  EXPECT_THAT(with([](MeshData& d) { d.triangles[0][1] = 4; }), HasSubstr("uses index 4, but there are only 4"));
  EXPECT_THAT(with([](MeshData& d) { d.uvs.resize(3); }), HasSubstr("'uvs' has 3 elements, but must have 4"));
  EXPECT_THAT(with([](MeshData& d) { d.positions[3].y = NAN; }),
              HasSubstr("'positions' holds a number that is not finite"));
  EXPECT_THAT(with([](MeshData& d) { d.positions[0].x = -INFINITY; }), HasSubstr("not finite"));
  EXPECT_THAT(with([](MeshData& d) { d.surfaces = {{0, 2}}; }), HasSubstr("must cover exactly"));
  EXPECT_THAT(with([](MeshData& d) { d.surfaces = {{0, 1, 1}}; }), HasSubstr("(material)' uses index 1"));
  EXPECT_THAT(with([](MeshData& d) { d.positions.resize(101); }), HasSubstr("101 vertices are over the limit of 100"));
  EXPECT_THAT(problem(Builder(host, "mesh/sub").value("positions", Vec3d()).seal()),
              HasSubstr("is of f64 x 3, but must be of f32 x 3"));
}

TEST_F(ContentTest, OtherKnownTypesAreHeldToTheirs) {
  EXPECT_THAT(problem(TextureBuilder(host, 0, 4).seal()), HasSubstr("width or height is 0"));
  EXPECT_THAT(problem(TextureBuilder(host, 2, 2, 3).seal()), HasSubstr("'pixels' has 12 elements, but must have 4"));
  EXPECT_THAT(problem(TextureBuilder(host, 11, 10).seal()), HasSubstr("110 pixels are over the limit"));
  EXPECT_THAT(problem(make_sound(host, {2, 8000, 16, std::array{0.0F}})), HasSubstr("whole number of frames"));
  const Reference mesh = *make_reference(host, *make_mesh(host, triangle));
  EXPECT_THAT(problem(Material{.texture = mesh}.seal(host)), HasSubstr("must refer to 'texture'"));
  EXPECT_THAT(problem(make_world(host, {.placements = {{mesh, Transform::translation({NAN, 0, 0})}}})),
              HasSubstr("'placed.transform' holds a number that is not finite"));
  EXPECT_THAT(problem(Builder(host, "anything")
                          .value("placed.link", std::array{0U, 0U, 0U})
                          .value("placed.transform", Transform())
                          .seal()),
              HasSubstr("'placed.link' uses index 0, but there are only 0"));
}

TEST_F(ContentTest, MalformedDraftsAreRefused) {
  const Bytes owner = *make_bytes(host, "12345678");
  const auto with = [&](auto change) {
    std::array arrays{owner.arrays()[0], draft_text("text", "x")};
    change(arrays[0]);
    return problem(seal(host, "x", arrays));
  };
  EXPECT_THAT(with([](wayside_array& a) { a.count = 9; }), HasSubstr("does not lie in the record"));
  EXPECT_THAT(with([](wayside_array& a) { a.count = UINT64_MAX / 2, a.components = 4; }),
              HasSubstr("more than the limits allow"));
  EXPECT_THAT(with([](wayside_array& a) { a.scalar = 99; }), HasSubstr("unknown scalar type 99"));
  EXPECT_THAT(with([](wayside_array& a) { a.data = nullptr; }), HasSubstr("no data"));
  EXPECT_THAT(with([](wayside_array& a) { a.name = WAYSIDE_LITERAL("text"); }),
              HasSubstr("two arrays are named 'text'"));
  EXPECT_THAT(with([](wayside_array& a) { a.scalar = WAYSIDE_SCALAR_BOOL; }), HasSubstr("not all 0 or 1"));
  EXPECT_THAT(with([](wayside_array& a) { a.scalar = WAYSIDE_SCALAR_TEXTS; }), HasSubstr("zero byte"));
  EXPECT_THAT(with([](wayside_array& a) {
                a = {a.name, static_cast<const char*>(a.data) + 1, 1, WAYSIDE_SCALAR_U32, 1, a.owner};
              }),
              HasSubstr("not aligned"));
  EXPECT_THAT(problem(seal(host, "", {})), HasSubstr("no type"));
  EXPECT_EQ(host.allocate(1ULL << 50U).status(), Status::over_limit);

  Result<Content> nested = owner;
  for (int level = 0; level < 300 && nested; ++level) nested = Builder(host, "x").add("inner", *nested).seal();
  EXPECT_THAT(problem(nested), HasSubstr("nested more than 256 deep"));
}

TEST_F(ContentTest, AStillFrameSharesItsPixelsAndWideOnesRound) {
  TextureBuilder<std::uint16_t> builder(host, 1, 1, 2);
  builder.pixels(0)[0] = {};
  builder.pixels(1)[0] = {65535, 128, 129, 257};
  builder.animate(std::array{0.1F, 0.2F});
  const Texture texture = *builder.seal();
  const Texture still = *make_still(host, texture, 1);
  EXPECT_EQ(still.pixels<std::uint16_t>().data(), texture.pixels<std::uint16_t>(1).data());
  EXPECT_THAT(still.to_pixels8(), ElementsAre(Pixel8{255, 0, 1, 1}));
  EXPECT_FALSE(make_still(host, texture, 2));
}

TEST_F(ContentTest, TheDigestGoesByValueAlone) {
  const auto of = [&](std::string_view type, std::string_view name, auto value) {
    return digest(*Builder(host, type).value(name, value).seal());
  };
  EXPECT_EQ(of("t", "a", 1U), of("t", "a", 1U));
  for (const std::string& other : {of("u", "a", 1U), of("t", "b", 1U), of("t", "a", 2U), of("t", "a", 1)})
    EXPECT_NE(other, of("t", "a", 1U));
  EXPECT_EQ(digest(*Builder(host, "t").text("a", "x").text("b", "y").seal()),
            digest(*Builder(host, "t").text("b", "y").text("a", "x").seal()));
  EXPECT_NE(digest(*make_bytes(host, std::string(5000, 'a'))), digest(*make_bytes(host, std::string(4999, 'a') + "b")));
}

TEST_F(ContentTest, SerializingRoundTripsAndDamageNeverGetsPastTheValidator) {
  const Object object = *make_object(host, triangle);
  const World world = *make_world(host, {"title", {object, object}, {{*make_reference(host, object, "/a.b3d")}}});
  const std::vector<std::uint8_t> bytes = serialize(world);
  const Content again = *deserialize(host, bytes);
  EXPECT_EQ(digest(again), digest(world));
  EXPECT_TRUE(again.child("layer", 0) == again.child("layer", 1));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_FALSE(deserialize(host, std::span(bytes).first(at))) << at;
    std::vector<std::uint8_t> damaged = bytes;
    damaged[at] ^= 0x84U;
    const auto read = deserialize(host, damaged);
    EXPECT_TRUE(read || read.error().location.offset) << at;
    if (read) (void)host.traverse(*read);
  }
}

}  // namespace
}  // namespace wayside::testing
