// OBJ with its materials, and glTF.
#include <wayside/world.hpp>

#include "models_test.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

std::string obj_board() {
  return "mtllib paints.mtl\nusemtl paint\nv 0 0 -5\nv 2 0 -5\nv 2 3 -5\nv 0 3 -5\n"
         "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
}

TEST_F(Models, AnObjFindsItsMaterialsThroughTheHost) {
  write_texture("/objects/sign.png");
  host.write("/objects/PAINTS.MTL", "newmtl paint\nKd 1 0.5 0\nd 0.25\nmap_Kd sign.png\n");
  const auto object = load("board.obj", obj_board());
  expect_board(object);
  EXPECT_EQ(uv_at(object->mesh(), {0, 3, -5}), (Vec2f{0, 0}));
  EXPECT_EQ(object->material(0).color, (Color{1, 0.5F, 0, 0.25F}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/sign.png");
  EXPECT_TRUE(object->material(0).texture.parameters().empty());
}

TEST_F(Models, ObjTextMayHaveAByteOrderMarkAndAnyLineEnds) {
  expect_board(load("a.obj", "\xEF\xBB\xBFv 0 0 -5\rv 2 0 -5\r\n  v 2 3 -5\nv 0 3 -5\rf 1 2 3 4"));
}

TEST_F(Models, AMissingCompanionIsReportedAndRealFilesAreOutOfReach) {
  const ScratchFolder folder;
  std::ofstream(folder / "paints.mtl") << "newmtl paint\nKd 1 0 0\n";
  const auto object = load("board.obj", obj_board().insert(7, folder / ""));
  expect_message(object, "the file 'paints.mtl', which the model needs, is not found");
  EXPECT_NE(object->material(0).color, (Color{1, 0, 0, 1}));
}

std::string obj_corners() { return "v 0 0 -5\nv 2 0 -5\nv 2 3 -5\nv 0 3 -5\n"; }

TEST_F(Models, ObjNumbersAndKeywordsMayBeSpeltAsPeopleDo) {
  expect_board(load("a.obj", utf16(obj_corners() + "f 1 2 3 4\n")));
  expect_board(load("a.obj", "V .0 0 -5 # 1\n\nv 2,0 0 -5,0\nv 2, 3, -5\nv\t0 3 \\\n-.5e1 1\nF 01 +2 -2 -1 # 9\n"));
  expect_board(load("a.obj", "f 1 2 3 4\n" + obj_corners()));
  const Object tinted = *load("a.obj", "v 0 0 0\nv 1 0 0 0 1 0 1\nv 0 1 0\nf 1 2 3\n");
  const auto colors = tinted.mesh().colors();
  EXPECT_EQ(std::vector(colors.begin(), colors.end()), (std::vector<Color>{{1, 1, 1, 1}, {0, 1, 0, 1}, {1, 1, 1, 1}}));
}

TEST_F(Models, AConcaveObjFaceIsCutWithinItsOutline) {
  const Mesh mesh = load("a.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n")->mesh();
  for (const Triangle& triangle : mesh.triangles()) {
    const auto point = [&](std::size_t i) { return to_double(mesh.positions()[triangle[i]]); };
    EXPECT_EQ(cross(point(1) - point(0), point(2) - point(0)).z, 4);
  }
}

TEST_F(Models, AFaultInAnObjIsNamedWithItsLine) {
  expect_message(load("a.obj", obj_corners() + "v 1 2"), "a.obj:5: error: this line has too few numbers");
  expect_message(load("a.obj", obj_corners()), "it has no faces; it may be cut off");
  expect_message(load("a.obj", obj_corners() + "f 1 2 3\nf 1 3"), "a.obj:6: error: this face has fewer than three");
  expect_message(load("a.obj", obj_corners() + "f 1 2 5"), "a.obj:5: error: a corner of this face uses none of the 4");
  expect_message(load("a.obj", "v 1 two 3"), "a.obj:1: error: 'two' is not a number");
  const auto object = load("a.obj", obj_corners() + "vn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1");
  expect_message(object, "a.obj:6: error: a corner of this face uses none of the 0 texture coordinates");
  EXPECT_EQ(vector_area(object->mesh()), (Vec3d{0, 0, 6}));

  std::string face = "f";
  for (int i = 0; i < 1025; ++i) face += " 1 2 3 4";
  expect_message(load("a.obj", obj_corners() + face), "a face has 4100 corners");
  host.configure({.limits = {.vertices = 5}});
  expect_message(load("a.obj", obj_corners() + face), "limits.vertices");
}

TEST_F(Models, MaterialLibrariesMayBeSeveralLateAndSavedInAnyWay) {
  write_texture("/objects/paints/old sign.png");
  host.write("/objects/paints/a.mtl", utf16("map_Kd early.png\nNEWMTL paint\n KD 0,5\nTr 0.75\n"
                                            "map_kd -s 1 1 -clamp on old sign.png\n"));
  host.write("/objects/b.mtl", "newmtl other\rKd 1 0 0\r");
  const auto object = load("a.obj", obj_corners() + "usemtl paint\nf 1 2 3 4\nmtllib paints/a.mtl b.mtl\n");
  expect_board(object);
  EXPECT_EQ(object->material(0).color, (Color{0.5F, 0.5F, 0.5F, 0.25F}));
  EXPECT_EQ(object->material(0).texture.source(), "/objects/paints/old sign.png");
  EXPECT_EQ(object->material(0).wrap_u, Wrap::clamp);

  host.write("/objects/paints.mtl", "newmtl other\nKd red\n");
  expect_message(load("a.obj", obj_board()), "paints.mtl:2: error: 'red' is no value for 'kd'");
  expect_message(load("a.obj", obj_board()), "a.obj:2: error: there is no material 'paint'");
  expect_damage_is_survived("a.obj", obj_board(), 0);
}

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

/// The board as a fan, with the buffer that `Gltf` writes.
std::string gltf(const std::string& nodes = R"({"mesh": 0})") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 4, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 52}], "buffers": [{"uri": "board.bin", "byteLength": 52}]})";
}

std::string gltf_buffer() { return reals({0, 0, -5, 2, 0, -5, 2, 3, -5, 0, 3, -5}) + bytes({0, 1, 2, 9}); }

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

class Gltf : public Models {
 protected:
  Gltf() { host.write("/objects/board.bin", gltf_buffer()); }
  Outcome<Object> changed(const std::string& from, const std::string& to) {
    return load("a.gltf", replaced(gltf(), from, to));
  }
};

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
  expect_message(changed("5126", "5122"), "accessors[0] holds positions that are not three floats");
  expect_message(changed(R"("count": 4)", R"("count": 5)"), "accessors[0] is empty, or does not fit");
  expect_message(changed(R"("POSITION": 0)", R"("POSITION": 0, "TEXCOORD_0": 1)"), "TEXCOORD_0 is not floats");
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

}  // namespace
}  // namespace wayside::testing
