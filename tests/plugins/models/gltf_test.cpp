// The shapes of glTF models, and their faults.
#include "gltf_test.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <wayside/world.hpp>

#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

TEST_F(Models, AnExportedGlbLoadsAsItWas) {
  const MeshData mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {2, 3, 0}, {0, 3, 0}},
                      .uvs = {{0, 1}, {1, 1}, {1, 0.25F}, {0, 0}},
                      .triangles = {{0, 1, 2}, {0, 2, 3}}};
  const Material before{.name = "paint",
                        .color = {1, 0.5F, 0, 1},
                        .texture = *make_reference(host, texture()),
                        .wrap_u = Wrap::mirror,
                        .two_sided = true};
  const Placement placed{*make_reference(host, *make_object(host, mesh, {&before, 1})),
                         Transform::translation({0, 0, -5})};
  const Bytes file = *host.encode({.source = "a.glb", .input = *make_world(host, {.placements = {placed}})});

  const auto object = load("board.glb", std::string(file.chars()));
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {2, 3, -5}), (Vec2f{1, 0.25F}));
  const Material after = object->material(0);
  EXPECT_EQ(after.name, "paint");
  EXPECT_NEAR(after.color.g, 0.5, 1e-5);
  EXPECT_EQ(after.wrap_u, Wrap::mirror);
  EXPECT_TRUE(after.two_sided);
  EXPECT_EQ(host.resolve<Texture>(after.texture)->to_pixels8(), texture().to_pixels8());
  expect_message(load("cut.glb", std::string(file.chars().substr(0, 300))),
                 "cut.glb: error: at byte 12: the file is cut off");
}

TEST_F(Models, AGltfFindsFilesByUri) {
  write_texture("/objects/old sign.png");
  host.write("/objects/board data.bin", reals({0, 0, -5, 2, 0, -5, 2, 3, -5, 0, 3, -5}));
  const auto object = load("board.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6, "material": 0}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "board%20data.bin", "byteLength": 48}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "old%20sign.png"}]})");
  expect_board(object);
  EXPECT_EQ(object->material(0).texture.source(), "/objects/old sign.png");
}

TEST_F(Models, AFileUnderAnotherNameReachesNoReaderOutsideTheList) {
  expect_message(load("a.gltf", "ply\nformat ascii 1.0\nelement vertex 8\n"), "a.gltf:1: error: the JSON is damaged");
}

/// Each of `levels` nodes has the next as its child, `times` times.
std::string gltf_chain(int levels, int times) {
  std::string nodes;
  for (int i = 1; i <= levels; ++i) {
    nodes += R"({"children": [)" + std::to_string(i);
    for (int k = 1; k < times; ++k) nodes += "," + std::to_string(i);
    nodes += "]},";
  }
  return gltf(nodes + R"({"mesh": 0})");
}

TEST_F(Gltf, TextMayBeUnicodeAndAFaultInItHasALine) {
  expect_board(load("a.gltf", utf16(gltf())));
  expect_board(load("a.gltf", "\xEF\xBB\xBF" + gltf()));
  expect_message(changed("6}", "6,}"), "a.gltf:2: error: the JSON is damaged");
  expect_message(changed("2.0", "1.0"), "only glTF 2.0");
  expect_message(changed("{", R"({"extensionsRequired": ["EXT_meshopt_compression"], )"), "'EXT_meshopt_compression'");
}

TEST_F(Gltf, ColoursWithNoAlphaAreSolidAndASkinNeedsNoMatrices) {
  EXPECT_EQ(changed(R"("POSITION": 0)", R"("POSITION": 0, "COLOR_0": 0)")->mesh().colors()[0], (Color{0, 0, 0, 1}));
  expect_board(changed(R"({"mesh": 0}])", R"({"mesh": 0, "skin": 0}], "skins": [{"joints": [0]}])"));
}

TEST_F(Gltf, WhatWouldBeMisreadIsNamed) {
  expect_message(changed("VEC3", "VEC2"), "accessors[0] has the wrong 'type'");
  expect_message(changed("48", "48.5"), "a 'byteOffset' must be a whole number");
  expect_message(changed("board.bin", "gone.bin"), "the file 'gone.bin', which the model needs, is not found");
  expect_message(changed(R"("count": 4)", R"("count": 5)"), "accessors[0] is empty, or does not fit");
  expect_message(changed(R"("POSITION": 0)", R"("POSITION": 0, "TEXCOORD_0": 1)"),
                 "the mesh is loaded without its TEXCOORD_0");
  expect_message(changed(R"("mode")", R"("indices": 1, "mode")"), "1 triangles use vertices that their mesh lacks");
}

TEST_F(Gltf, WhatMultipliesIsRefusedBeforeItIsMade) {
  EXPECT_EQ(load("a.gltf", gltf_chain(3, 2))->mesh().triangles().size(), 16U);
  expect_message(load("a.gltf", gltf_chain(50, 2)), "give each node one parent");
  expect_message(load("a.gltf", gltf_chain(100, 1)), "limits.depth");
  expect_message(load("a.gltf", gltf(R"({"children": [0]})")), "its own descendants");
  expect_message(load("a.gltf", std::string(100'000, '[') + std::string(100'000, ']')), "limits.depth");
  expect_message(
      changed(R"("bufferView": 0, "componentType": 5126, "count": 4)", R"("componentType": 5126, "count": 4000000000)"),
      "limits.vertices");
}

TEST_F(Gltf, ARequiredExtensionIsHonouredOrNamed) {
  const auto needing = [&](const std::string& name) {
    return changed("{", R"({"extensionsRequired": [")" + name + R"("], )");
  };
  expect_board(needing("KHR_mesh_quantization"));
  for (const std::string name : {"KHR_materials_transmission", "KHR_texture_basisu", "KHR_lights_punctual"}) {
    const auto object = needing(name);
    expect_message(object, "warning: it needs the extension '" + name + "'");
    EXPECT_EQ(object->mesh().triangles().size(), 2U);
  }
  const auto refused = needing("ACME_shapes");
  EXPECT_FALSE(refused);
  expect_message(refused, "'ACME_shapes'");
}

TEST_F(Gltf, PositionsAndTextureCoordinatesMayBeQuantised) {
  const std::string text =
      with(R"(, "TEXCOORD_0": 3)", "",
           accessor(0, 5122, 4, "VEC3") + accessor(24, 5121, 4, "VEC2", R"(, "normalized": true)"),
           little(2, {0, 0, -20, 8, 0, -20, 8, 12, -20, 0, 12, -20}) + bytes({0, 255, 255, 255, 255, 51, 0, 0}));
  const auto object = load("a.gltf", replaced(replaced(text, R"("POSITION": 0)", R"("POSITION": 2)"), R"("mesh": 0)",
                                              R"("mesh": 0, "scale": [0.25, 0.25, 0.25])"));
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {2, 3, -5}), (Vec2f{1, 0.2F}));
}

TEST_F(Gltf, IndicesMayBeSparseAndMakeAStrip) {
  const std::string sparse = R"(, {"componentType": 5121, "count": 4, "type": "SCALAR", "sparse": {"count": 3,
    "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 3}}})";
  const std::string text = with("", "", sparse, bytes({1, 2, 3, 1, 3, 2}));
  expect_board(load("a.gltf", replaced(text, R"("mode": 6)", R"("mode": 5, "indices": 2)")));
}

TEST_F(Gltf, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  // The joint is 7 to the right, and was 3 to the right when it was bound.
  const std::string text =
      with(R"(, "JOINTS_0": 2, "WEIGHTS_0": 3)", R"(, "skins": [{"joints": [1], "inverseBindMatrices": 4}])",
           accessor(0, 5121, 4, "VEC4") + accessor(16, 5126, 4, "VEC4") + accessor(80, 5126, 1, "MAT4"),
           std::string(16, '\0') + reals({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}) +
               reals({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, 1}));
  const auto object =
      load("a.gltf", replaced(replaced(text, "[0]", "[0, 1]"), R"({"mesh": 0})",
                              R"({"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [7, 0, 0]})"));
  ASSERT_EQ(messages(object), "");
  EXPECT_EQ(object->mesh().bounds(), (Box{{4, 0, -5}, {6, 3, -5}}));
}

TEST_F(Gltf, InstancesArePlacedInsideTheirNode) {
  const std::string text = with("", "", accessor(0, 5126, 2, "VEC3"), reals({0, 0, 0, 10, 0, 0}));
  // A quarter turn about z takes x to y, and y to -x.
  const auto object = load("a.gltf", replaced(text, R"("mesh": 0)", R"("mesh": 0, "rotation": [0, 0, 1, 1],
    "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}})"));
  ASSERT_EQ(messages(object), "");
  EXPECT_EQ(object->mesh().bounds(), (Box{{-3, 0, -5}, {0, 12, -5}}));
  EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 12}));
}

TEST_F(Gltf, AMeshMayBeCompressedWithDraco) {
  using Point = std::array<float, 3>;
  const std::array<Point, 4> corners{{{0, 0, -5}, {2, 0, -5}, {2, 3, -5}, {0, 3, -5}}};
  draco::TriangleSoupMeshBuilder soup;
  soup.Start(2);
  const int id = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (const unsigned face : {0U, 1U}) {
    soup.SetAttributeValuesForFace(id, draco::FaceIndex(face), &corners[0], &corners[face + 1], &corners[face + 2]);
  }
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &packed).ok());
  const auto load_with = [&](std::size_t size) {
    const std::string text = with("", "", R"(, {"componentType": 5126, "count": 4, "type": "VEC3"},
      {"componentType": 5123, "count": 6, "type": "SCALAR"})",
                                  std::string(packed.data(), size));
    return load("a.gltf", replaced(text, R"("POSITION": 0}, "mode": 6)", R"("POSITION": 2}, "indices": 3,
      "extensions": {"KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": 0}}})"));
  };
  expect_board(load_with(packed.size()));
  expect_message(load_with(packed.size() / 2), "bufferViews[1] holds damaged Draco data");
}

TEST_F(Gltf, DamageIsSurvived) {
  std::string text = replaced(gltf(), R"("uri": "board.bin", )", "");
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::string file = "glTF" + little(4, {2, 80 + std::ssize(text), std::ssize(text)}) + "JSON" + text +
                           little(4, {52}) + "BIN" + bytes({0}) + gltf_buffer();
  expect_board(load("a.glb", file));
  expect_damage_is_survived("a.glb", file, file.size());
}

TEST_F(Gltf, NoNameInAModelLeadsOutOfTheRoot) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "root");
  const auto write = [&](const std::string& name, std::string_view text) { std::ofstream(folder / name) << text; };
  write("board.bin", gltf_buffer());
  write("paints.mtl", "newmtl paint\nKd 1 0 0\n");
  write("sign.png", host.encode({.source = "a.png", .input = texture()})->chars());
  std::filesystem::create_directory_symlink(folder / "", folder / "root/link");

  for (const std::string& way : {std::string("../"), std::string("link/"), std::string(folder / "")}) {
    write("root/buffer.gltf", replaced(gltf(), "board.bin", way + "board.bin"));
    write("root/library.obj", replaced(obj_board(), "paints", way + "paints"));
    write("root/texture.obj", replaced(obj_board(), "paints", "own"));
    write("root/own.mtl", "newmtl paint\nmap_Kd " + way + "sign.png\n");
    for (const bool confined : {false, true}) {
      TestHost native({.files = native_file_system(), .root = confined ? folder / "root" : ""});
      for (const char* name : {"root/buffer.gltf", "root/library.obj", "root/texture.obj"}) {
        EXPECT_EQ(messages(native.load<Object>(folder / name)).empty(), !confined) << way << name;
      }
    }
  }
}

TEST_F(Gltf, AFewBytesCannotAskForMillionsOfZerosOrJoints) {
  expect_message(
      changed(R"("bufferView": 0, "componentType": 5126, "count": 4)", R"("componentType": 5126, "count": 45000000)"),
      "accessors[0] has no 'bufferView', and more elements than the model's buffers have bytes");

  const std::string skin = R"({"joints": [0], "inverseBindMatrices": 4})";
  const std::string text = with(R"(, "JOINTS_0": 2, "WEIGHTS_0": 2)", R"(, "skins": [)" + skin + ", " + skin + "]",
                                accessor(0, 5121, 4, "VEC4") + accessor(0, 5121, 4, "VEC4") +
                                    R"(, {"componentType": 5126, "count": 60, "type": "MAT4"})",
                                std::string(16, '\0'));
  const std::string nodes = replaced(text, R"({"mesh": 0})", R"({"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1})");
  host.configure({.limits = {.placements = 100}});
  expect_board(load("a.gltf", nodes));
  expect_message(load("b.gltf", replaced(nodes, "[0]", "[0, 1]")), "120 joints");
}

}  // namespace
}  // namespace wayside::testing
