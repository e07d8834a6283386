// Meshes, materials, placements and limits.
#include "glb_test.hpp"

#include <random>

#include <sys/resource.h>
#include <unistd.h>

#include <wayside/sound.hpp>

#include "support/caps.hpp"

namespace wayside::testing {
namespace {

TEST_F(Glb, EachMaterialGetsItsOwnTrianglesInTheirOrderAndWinding) {
  MeshData mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, -4}, {9, 9, 9}}};
  mesh.add_triangle({0, 1, 2}, 0);
  mesh.add_triangle({0, 3, 1}, 1);
  mesh.add_triangle({2, 1, 3}, 0);
  write(*make_object(host, mesh, std::array{Material{.name = "wall"}, Material{.name = "floor"}}));
  const auto& p = mesh.positions;
  EXPECT_EQ(corners<Vec3f>("POSITION", 0), (std::vector{p[0], p[1], p[2], p[2], p[1], p[3]}));
  EXPECT_EQ(corners<Vec3f>("POSITION", 1), (std::vector{p[0], p[3], p[1]}));
  const tinygltf::Primitive& floor = model.meshes[0].primitives[1];
  EXPECT_EQ(at(model.materials, floor.material).name, "floor");
  EXPECT_EQ(at(model.accessors, floor.attributes.at("POSITION")).minValues, (Doubles{0, 0, -4}));
  EXPECT_EQ(at(model.accessors, floor.attributes.at("POSITION")).maxValues, (Doubles{2, 0, 0}));
}

TEST_F(Glb, ZeroAndFlatNormalsBecomeTheTrianglesOwn) {
  MeshData mesh = triangle();
  mesh.normals = {{1, 0, 0}, {}, {}};
  mesh.triangles.clear();
  mesh.add_triangle({0, 1, 2});
  mesh.add_triangle({0, 2, 1}, 0, Shading::flat);
  mesh.add_triangle({1, 1, 2});
  exported({}, mesh);
  const Vec3f front{0, 0, 1};
  const Vec3f back{0, 0, -1};
  const Vec3f up{0, 1, 0};
  EXPECT_EQ(corners<Vec3f>("NORMAL"), (std::vector<Vec3f>{{1, 0, 0}, front, front, back, back, back, up, up, up}));

  mesh.normals[0] = {};
  exported({}, mesh);
  EXPECT_FALSE(model.meshes[0].primitives[0].attributes.contains("NORMAL")) << "without normals, glTF shades flat";
}

TEST_F(Glb, IndicesWidenBeforeTheyReach65535) {
  MeshData mesh;
  for (std::uint32_t i = 0; i < 65536; ++i) mesh.positions.push_back({static_cast<float>(i), 0, 0});
  for (std::uint32_t i = 0; i < 65536; i += 2) mesh.triangles.push_back({i, i + 1, 0});
  exported({}, mesh);
  const int indices = model.meshes[0].primitives[0].indices;
  ASSERT_EQ(at(model.accessors, indices).componentType, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  EXPECT_EQ(values<std::uint32_t>(indices).end()[-2], 65535U);
}

TEST_F(Glb, ColoursBecomeLinear) {
  constexpr double half = 0.214041;  // sRGB's 0.5.
  MeshData mesh = triangle();
  mesh.colors.assign(3, {0.5F, 0, 1, 1});
  const auto& material = exported({.color = {0.5F, 1, 0, 1}, .emissive = {1, 0.5F, 1}}, mesh);
  EXPECT_NEAR(material.pbrMetallicRoughness.baseColorFactor[0], half, 1e-6);
  EXPECT_NEAR(material.emissiveFactor[0], half, 1e-6);
  EXPECT_NEAR(material.emissiveFactor[1], half, 1e-6);
  EXPECT_EQ(material.emissiveFactor[2], 0);
  EXPECT_EQ(material.pbrMetallicRoughness.metallicFactor, 0);
  EXPECT_NEAR(corners<Color>("COLOR_0")[0].r, half, 1e-6);
}

TEST_F(Glb, TheAlphaModeIsTheCheapestThatLooksRight) {
  const Reference cut_out = picture({{1, 2, 3, 255}, {1, 2, 3, 0}});
  EXPECT_EQ(exported({.texture = picture({{1, 2, 3, 255}})}).alphaMode, "OPAQUE");
  EXPECT_EQ(exported({.texture = cut_out}).alphaMode, "MASK");
  EXPECT_EQ(exported({.texture = picture({{1, 2, 3, 0}, {1, 2, 3, 254}})}).alphaMode, "BLEND");
  EXPECT_EQ(exported({.color = {1, 1, 1, 0.5F}, .texture = cut_out}).alphaMode, "BLEND");
  EXPECT_EQ(exported({.color = {1, 1, 1, 0.5F}, .texture = cut_out, .blend = Blend::opaque}).alphaMode, "OPAQUE");
  MeshData fading = triangle();
  fading.colors.assign(3, {1, 1, 1, 0.5F});
  EXPECT_EQ(exported({}, fading).alphaMode, "BLEND");
}

TEST_F(Glb, TexturesAreEmbeddedWithTheirWrapsAndLightUpWithTheSurface) {
  const auto& material = exported({.emissive = {1, 1, 1},
                                   .texture = picture({{1, 2, 3, 4}}),
                                   .wrap_u = Wrap::clamp,
                                   .wrap_v = Wrap::mirror,
                                   .two_sided = true});
  EXPECT_TRUE(material.doubleSided);
  EXPECT_EQ(material.emissiveTexture.index, material.pbrMetallicRoughness.baseColorTexture.index);
  EXPECT_EQ(model.images.at(0).image, (std::vector<unsigned char>{1, 2, 3, 4}));
  EXPECT_EQ(model.samplers.at(0).wrapS, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE);
  EXPECT_EQ(model.samplers.at(0).wrapT, TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT);
  EXPECT_EQ(corners<Vec2f>("TEXCOORD_0").size(), 3U);
}

TEST_F(Glb, ALightMapBecomesOcclusionOnTheSecondCoordinates) {
  MeshData mesh = triangle();
  mesh.light_uvs = {{0, 0}, {1, 0}, {0, 1}};
  EXPECT_EQ(exported({.light_map = picture({{9, 9, 9, 255}})}, mesh).occlusionTexture.texCoord, 1);
  EXPECT_EQ(corners<Vec2f>("TEXCOORD_1"), mesh.light_uvs);
}

TEST_F(Glb, AdditiveLightIsUnlitAndAsOpaqueAsItIsBright) {
  const auto& material = exported({.texture = picture({{0, 0, 0, 255}, {100, 20, 0, 255}}), .blend = Blend::additive});
  EXPECT_EQ(material.alphaMode, "BLEND");
  EXPECT_TRUE(material.extensions.contains("KHR_materials_unlit"));
  EXPECT_EQ(model.images.at(0).image, (std::vector<unsigned char>{0, 0, 0, 0, 255, 51, 0, 100}));
}

TEST_F(Glb, AFileIsEmbeddedOnceForEachColourKey) {
  host.save({.source = "/fence.png", .input = texture({{0, 0, 255, 255}, {9, 9, 9, 255}})}).value();
  const auto fence = [&](const Parameters& parameters) {
    return Material{.texture =
                        *host.register_content({.source = "/fence.png", .kind = "texture", .parameters = parameters})};
  };
  const Parameters key{{"color_key", Numbers{{0, 0, 255}}}};
  MeshData mesh{.positions = triangle().positions};
  for (std::uint32_t material = 0; material < 3; ++material) mesh.add_triangle({0, 1, 2}, material);
  EXPECT_EQ(write(*make_object(host, mesh, std::array{fence(key), fence({}), fence(key)})), "");
  ASSERT_EQ(model.materials.size(), 2U);
  EXPECT_EQ(model.images.size(), 2U);
  EXPECT_EQ(model.materials[0].alphaMode, "MASK");
  EXPECT_EQ(model.materials[1].alphaMode, "OPAQUE");
}

TEST_F(Glb, ABrokenTextureIsOneErrorAndTheExportGoesOn) {
  host.write("/cut.bmp", "BM");
  const Material material{.texture = *host.register_content({.source = "/cut.bmp", .kind = "texture"})};
  MeshData mesh{.positions = triangle().positions};
  mesh.add_triangle({0, 1, 2}, 0);
  mesh.add_triangle({0, 2, 1}, 1);
  const std::string said = write(*make_object(host, mesh, std::array{material, material}));
  EXPECT_TRUE(said.starts_with("/cut.bmp: error: at byte 2: the file is cut off")) << said;
  EXPECT_EQ(std::count(said.begin(), said.end(), '\n'), 1);
  EXPECT_TRUE(model.images.empty());
  EXPECT_EQ(model.meshes.size(), 1U);
}

TEST_F(Glb, EqualObjectsShareAMeshAndRepaintedOnesItsArrays) {
  const auto placed = [&](Color color) {
    return Placement{*make_reference(host, *make_object(host, triangle(), std::array{Material{.color = color}}))};
  };
  write(*make_world(host, {.placements = {placed({1, 0, 0}), placed({1, 0, 0}), placed({0, 1, 0})}}));
  EXPECT_EQ(model.nodes.size(), 3U);
  EXPECT_EQ(model.meshes.size(), 2U);
  EXPECT_EQ(model.accessors.size(), 2U);
}

TEST_F(Glb, TurnedMirrorAndFlatTransformsNeedOneNodeEach) {
  const Transform turn = Transform::rotation(unit(Vec3d{1, 2, 3}), 3);
  expect_placed({{},
                 turn,
                 Transform::rotation({0, 1, 0}, std::acos(-1)),
                 turn * Transform{.y = {0, -2, 0}, .origin = {5, 6, 7}},
                 turn * Transform{.x = {}},
                 turn * Transform{.x = {}, .z = {}},
                 {{}, {}, {}, {}}});
  EXPECT_EQ(model.nodes.size(), 7U);
  EXPECT_EQ(model.nodes[0].name, "sail.csv");
}

TEST_F(Glb, AnyShearIsKeptExactlyWithOneMesh) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  const auto number = [&] { return static_cast<double>(random() % 9) / 2 - 2; };
  const auto vector = [&] { return Vec3d{number(), number(), number()}; };
  std::vector<Transform> transforms(2000);
  for (Transform& transform : transforms) transform = {vector(), vector(), vector(), vector()};
  expect_placed(transforms);
  EXPECT_EQ(model.meshes.size(), 1U);
}

TEST_F(Glb, AFarWorldKeepsItsDistanceInOneRootNode) {
  expect_placed({Transform::translation({500'000.001, 0, -5'400'000.002}),
                 Transform::translation({500'100.003, 0, -5'400'050.004})});
  ASSERT_EQ(model.scenes[0].nodes.size(), 1U);
  for (const int child : at(model.nodes, model.scenes[0].nodes[0]).children) {
    EXPECT_LT(length(local_transform(at(model.nodes, child)).origin), 4096);
  }
}

TEST_F(Glb, EmptyContentIsAnEmptyScene) {
  for (const Content& content : std::array<Content, 2>{*make_object(host, MeshData()), *make_world(host)}) {
    const Bytes file = *encode(content);
    EXPECT_NE(file.chars().find(R"("scenes":[{"name":"scene"}])"), std::string::npos) << file.chars();
    EXPECT_EQ(file.chars().find("buffers"), std::string::npos);
  }
}

TEST_F(Glb, ContentWithNothingToDrawIsRefused) {
  EXPECT_NE(messages(encode(*make_sound(host, {.rate = 8000}))).find("nothing to draw"), std::string::npos);
}

TEST_F(Glb, HostileNamesStayText) {
  const std::string name = "\"}],\"uri\":\"\\\n\x1B<b>\u99C5";
  EXPECT_EQ(exported({.name = name}).name, name);
  const Reference object = *make_reference(host, *make_object(host, triangle()), "/\"}\n\x1B<b>\xFF");
  write(*make_world(host, {.title = name, .placements = {{object}}}));
  EXPECT_EQ(model.scenes.at(0).name, name);
  EXPECT_EQ(model.nodes.at(0).name, "\"}\n\x1B<b>\uFFFD");
  EXPECT_EQ(exported({.name = "a\xFF\xC0\x80\xED\xA0\x80z\xE2\x82"}).name,
            "a\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD\uFFFDz\uFFFD\uFFFD");
}

TEST_F(Glb, EqualContentGivesEqualBytes) {
  const auto file = [&] {
    WorldData data;
    for (std::uint8_t i = 0; i < 20; ++i) {
      const Material material{.texture = picture({{i, 0, 0, 255}})};
      data.placements.push_back({*make_reference(host, *make_object(host, triangle(), {&material, 1}))});
    }
    return digest(*encode(*make_world(host, data)));
  };
  EXPECT_EQ(file(), file());
}

TEST_F(Glb, TheFileSizeLimitHolds) {
  host.configure({.limits = {.file_bytes = 200}});
  EXPECT_EQ(encode(*make_object(host, triangle())).status(), Status::over_limit);
}

TEST_F(Glb, ATexturePastALimitFailsTheExport) {
  host.write("wide.png", host.encode({.source = "wide.png", .input = texture(std::vector<Pixel8>(9))})->data());
  const Material material{.texture = *host.register_content({.source = "wide.png", .kind = "texture"})};
  const Object object = *make_object(host, triangle(), {&material, 1});
  host.configure({.limits = {.samples = 8}});
  const auto file = encode(object);
  ASSERT_EQ(file.status(), Status::over_limit);
  EXPECT_NE(messages(file).find("wide.png"), std::string::npos) << messages(file);
  EXPECT_NE(messages(file).find("limits.samples"), std::string::npos) << messages(file);
}

/// While it lives, this process can map only `spare` more bytes.
class MemoryCap {
 public:
  explicit MemoryCap(rlim_t spare) {
    getrlimit(RLIMIT_AS, &before_);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit capped{pages * static_cast<rlim_t>(getpagesize()) + spare, before_.rlim_max};
    setrlimit(RLIMIT_AS, &capped);
  }
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap() { setrlimit(RLIMIT_AS, &before_); }

 private:
  rlimit before_{};
};

TEST_F(Glb, RunningOutOfMemoryAnywhereIsAnError) {
  if (sanitized) GTEST_SKIP() << "a sanitizer ends the process when memory runs out";
  MeshData mesh = triangle();
  mesh.triangles.clear();
  std::vector<Material> materials;
  for (std::uint32_t i = 0; i < 10'000; ++i) {
    mesh.add_triangle({0, 1, 2}, i);
    materials.push_back({.name = std::string(2000, 'm') + std::to_string(i)});
  }
  const Request request{.source = "out.glb", .input = *make_object(host, mesh, materials)};
  ASSERT_TRUE(encode(*make_object(host, triangle())));

  std::string said;
  for (rlim_t mebibytes = 4;; mebibytes += 4) {
    const auto file = [&] {
      const MemoryCap cap(mebibytes << 20U);
      return host.encode(request);
    }();
    if (file) break;
    ASSERT_EQ(file.status(), Status::over_limit) << messages(file);
    ASSERT_NE(messages(file).find("memory"), std::string::npos) << messages(file);
    ASSERT_LT(mebibytes, 1024U);
    said += messages(file);
  }
  EXPECT_NE(said.find("out of memory while building the glTF file"), std::string::npos) << said;
}

}  // namespace
}  // namespace wayside::testing
