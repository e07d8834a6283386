// The materials of glTF models.
#include "gltf_test.hpp"

namespace wayside::testing {
namespace {

class GltfLooks : public Gltf {
 protected:
  /// Texture 0 has texels whose alphas are a fifth, three fifths and whole.
  Object painted(const std::string& material) {
    TextureBuilder made(host, 3, 1);
    std::ranges::copy(std::array<Pixel8, 3>{{{9, 9, 9, 51}, {9, 9, 9, 153}, {9, 9, 9, 255}}}, made.pixels().begin());
    host.write("/objects/leaf.png", host.encode({.source = "a.png", .input = *made.seal()})->data());
    const std::string text =
        with(R"(, "TEXCOORD_0": 2)",
             R"(, "textures": [{"source": 0}], "images": [{"uri": "leaf.png"}], "materials": [{)" + material + "}]",
             accessor(0, 5126, 4, "VEC2"), reals({0, 1, 1, 1, 1, 0, 0, 0}));
    const auto object = load("a.gltf", replaced(text, R"("mode")", R"("material": 0, "mode")"));
    expect_board(object);
    return *object;
  }

  std::vector<int> alphas(const Material& material) {
    std::vector<int> all;
    for (const Pixel8& texel : host.resolve<Texture>(material.texture)->to_pixels8()) all.push_back(texel[3]);
    return all;
  }
};

TEST_F(GltfLooks, AMaskCutsAtItsCutoff) {
  const auto masked = [&](const std::string& cutoff, const std::string& alpha) {
    return painted(cutoff + R"("alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
      "baseColorFactor": [1, 1, 1, )" +
                   alpha + "]}")
        .material(0);
  };
  EXPECT_EQ(alphas(masked("", "1")), (std::vector{0, 255, 255}));
  EXPECT_EQ(alphas(masked(R"("alphaCutoff": 0.7, )", "1")), (std::vector{0, 0, 255}));
  const Material faint = masked("", "0.75");
  EXPECT_EQ(alphas(faint), (std::vector{0, 0, 255}));
  EXPECT_EQ(faint.color.a, 1);
  EXPECT_EQ(faint.blend, Blend::normal);
  EXPECT_EQ(painted("").material(0).blend, Blend::opaque);
}

TEST_F(GltfLooks, ABlackSurfaceGivesOffItsLight) {
  const std::string black = R"("pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, )";
  const Material lamp = painted(black + R"("emissiveFactor": [1, 0, 0])").material(0);
  EXPECT_EQ(lamp.color, (Color{1, 0, 0, 1}));
  EXPECT_EQ(lamp.emissive, (Color{1, 0, 0}));
  const Material screen =
      painted(black + R"("emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0})").material(0);
  EXPECT_EQ(screen.texture.source(), "/objects/leaf.png");
  EXPECT_EQ(screen.emissive, (Color{1, 1, 1}));
  const Material strong = painted(R"("emissiveFactor": [0.25, 0, 0],
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}})")
                              .material(0);
  EXPECT_EQ(strong.emissive, (Color{1, 0, 0}));
  EXPECT_EQ(painted(R"("extensions": {"KHR_materials_unlit": {}})").material(0).emissive, (Color{1, 1, 1}));
}

TEST_F(GltfLooks, ANameMeansNothingAndTheOlderModelHasAColourToo) {
  const std::string named = R"("name": "DefaultMaterial", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]})";
  EXPECT_EQ(painted(named).material(0).color, (Color{1, 0, 0, 1}));
  const Material older = painted(R"("extensions": {"KHR_materials_pbrSpecularGlossiness":
    {"diffuseFactor": [0, 1, 0, 1], "diffuseTexture": {"index": 0}}})")
                             .material(0);
  EXPECT_EQ(older.color, (Color{0, 1, 0, 1}));
  EXPECT_EQ(older.texture.source(), "/objects/leaf.png");
}

TEST_F(GltfLooks, ATextureIsScaledThenTurnedThenMoved) {
  const Object object = painted(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
    {"KHR_texture_transform": {"scale": [2, 3], "rotation": 1.5707963267948966, "offset": [10, 20]}}}})");
  // (1, 1) is scaled to (2, 3). The turn is anticlockwise with v pointing down, which gives (3, -2).
  EXPECT_EQ(uv_at(object.mesh(), {2, 0, -5}), (Vec2f{13, 18}));
}

TEST_F(GltfLooks, CopiesOfOneTextureForManyCutoffsCountAgainstTheLimit) {
  write_texture("/objects/leaf.png");
  const auto with_cutoffs = [&](int count) {
    std::string materials;
    std::string primitives;
    for (int i = 0; i < count; ++i) {
      materials += R"({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                       "alphaCutoff": 0.)" +
                   std::to_string(i + 1) + "}, ";
      primitives += R"({"attributes": {"POSITION": 0}, "mode": 6, "material": )" + std::to_string(i) + "}, ";
    }
    const std::string text = with(
        "", R"(, "textures": [{"source": 0}], "images": [{"uri": "leaf.png"}], "materials": [)" + materials + "{}]");
    return load(std::to_string(count) + ".gltf",
                replaced(text, R"("primitives": [)", R"("primitives": [)" + primitives));
  };
  host.configure({.limits = {.samples = 4}});
  EXPECT_EQ(messages(with_cutoffs(3)), "");
  expect_message(with_cutoffs(4), "6 pixels of copies for other values of 'alphaCutoff'");
}

}  // namespace
}  // namespace wayside::testing
